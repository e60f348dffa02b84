pkg_check_modules(Codecs REQUIRED IMPORTED_TARGET GLOBAL lcms2 libjpeg libpng libturbojpeg libwebp libwebpdemux zlib)
add_compile_options($<$<CONFIG:Release>:-O3>) # Vectorizes the plain loops over pixels.
tinct_add_library(imaging PUBLIC tinct::base Qt6::Gui OpenCV::imgproc PRIVATE PkgConfig::Codecs PkgConfig::Highway)
file(GLOB subfolder_sources CONFIGURE_DEPENDS inventory/*.cpp inventory/*.h metadata/*.cpp metadata/*.h)
target_sources(tinct_imaging PRIVATE ${subfolder_sources})

add_subdirectory(codecs)
add_subdirectory(metadata/exiv2)
add_dependencies(tinct-codecs tinct-metadata) # Whatever needs one module built needs both.
