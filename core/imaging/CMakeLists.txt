pkg_check_modules(Codecs REQUIRED IMPORTED_TARGET GLOBAL lcms2 libjpeg libpng libturbojpeg libwebp libwebpdemux)
add_compile_options($<$<CONFIG:Release>:-O3>) # Vectorizes the plain loops over pixels.
tinct_add_library(imaging PUBLIC tinct::base Qt6::Gui OpenCV::imgproc PRIVATE PkgConfig::Codecs PkgConfig::Highway)
tinct_add_subfolders()
