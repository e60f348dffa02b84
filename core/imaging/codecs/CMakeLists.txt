pkg_check_modules(HeavyCodecs REQUIRED IMPORTED_TARGET GLOBAL
    libde265 libheif>=1.15 libjxl>=0.7 libopenjp2 libraw_r>=0.20 libtiff-4>=4.5)
find_package(OpenMP REQUIRED COMPONENTS CXX) # Only to tell LibRaw to stay on one thread.

tinct_add_module(tinct-codecs tinct::imaging PkgConfig::HeavyCodecs ${OpenMP_CXX_LIBRARIES})
