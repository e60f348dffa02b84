pkg_check_modules(TurboJpeg REQUIRED IMPORTED_TARGET libturbojpeg)
tinct_add_library(imaging PUBLIC tinct::base Qt6::Gui OpenCV::imgproc PRIVATE PkgConfig::TurboJpeg)
