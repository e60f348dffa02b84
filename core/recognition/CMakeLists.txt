tinct_add_library(recognition PUBLIC tinct::color tinct::numeric PRIVATE PkgConfig::Highway)
