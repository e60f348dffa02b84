tinct_add_library(numeric PUBLIC tinct::base Eigen3::Eigen PRIVATE PkgConfig::Highway)
