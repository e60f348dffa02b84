tinct_add_library(search PUBLIC tinct::index)
