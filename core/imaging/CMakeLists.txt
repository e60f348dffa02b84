pkg_check_modules(Codecs REQUIRED IMPORTED_TARGET GLOBAL
    lcms2 libheif>=1.15 libjpeg libjxl>=0.7 libpng libraw_r>=0.20 libtiff-4>=4.5 libturbojpeg libwebp libwebpdemux)
find_package(OpenMP REQUIRED COMPONENTS CXX) # Only to tell LibRaw to stay on one thread.
tinct_add_library(imaging
    PUBLIC tinct::base Qt6::Gui OpenCV::imgproc
    PRIVATE PkgConfig::Codecs PkgConfig::Highway ${OpenMP_CXX_LIBRARIES})
