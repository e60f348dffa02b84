tinct_add_library(color PUBLIC tinct::imaging PRIVATE tinct::numeric PkgConfig::Highway)
