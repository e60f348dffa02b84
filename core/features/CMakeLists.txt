tinct_add_library(features PUBLIC tinct::base tinct::numeric tinct::imaging tinct::color
    PRIVATE OpenCV::imgproc PkgConfig::Highway)
