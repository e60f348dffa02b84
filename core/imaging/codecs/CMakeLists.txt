pkg_check_modules(HeavyCodecs REQUIRED IMPORTED_TARGET GLOBAL
    libde265 libheif>=1.15 libjxl>=0.7 libraw_r>=0.20 libtiff-4>=4.5)
find_package(OpenMP REQUIRED COMPONENTS CXX) # Only to tell LibRaw to stay on one thread.

add_library(tinct-codecs MODULE)
tinct_add_folder_sources(tinct-codecs)
target_link_libraries(tinct-codecs PRIVATE tinct::imaging PkgConfig::HeavyCodecs ${OpenMP_CXX_LIBRARIES})
set_target_properties(tinct-codecs PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TINCT_HELPER_DIR})
install(TARGETS tinct-codecs LIBRARY DESTINATION ${TINCT_HELPER_DIR})
