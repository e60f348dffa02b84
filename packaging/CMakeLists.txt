# What is installed beside the programs and their models, and the settings for the .deb. See scripts/package.

set(TINCT_MAINTAINER "Tinct maintainers <maintainers@tinct.example>" CACHE STRING "Who answers for the packages")
string(TIMESTAMP TINCT_RELEASE_DAY "%Y-%m-%d" UTC)
string(TIMESTAMP TINCT_RELEASE_TIME "%a, %d %b %Y %H:%M:%S +0000" UTC)
if(PROJECT_HOMEPAGE_URL)
    set(TINCT_HOMEPAGE_ELEMENT "<url type=\"homepage\">${PROJECT_HOMEPAGE_URL}</url>")
endif()
foreach(template org.tinct.Tinct.metainfo.xml.in tinct.1.in debian/changelog.in InstallManual.cmake.in)
    cmake_path(GET template STEM LAST_ONLY name)
    configure_file(${template} ${name} @ONLY)
endforeach()

install(FILES tinct.desktop DESTINATION share/applications)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/tinct.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/org.tinct.Tinct.metainfo.xml DESTINATION share/metainfo)
install(FILES completion/tinct-cli DESTINATION share/bash-completion/completions)
install(FILES completion/_tinct-cli DESTINATION share/zsh/vendor-completions)
install(FILES completion/tinct-cli.fish DESTINATION share/fish/vendor_completions.d)
install(FILES debian/copyright DESTINATION share/doc/tinct)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/tinct)
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/InstallManual.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME tinct)
set(CPACK_PACKAGE_CONTACT ${TINCT_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION
"Pick your photo folders and drop in a picture. Tinct shows the same scene, its
copies and photos of like colors, and why each one matched. It works offline
and never alters a photo.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads its plugins at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-image-formats-plugins, qt6-svg-plugins | libqt6svg6")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, xdg-utils")
include(CPack)
