tinct_add_library(index PUBLIC tinct::features PRIVATE PkgConfig::Highway)
