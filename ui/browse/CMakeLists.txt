tinct_add_library(browse PUBLIC tinct::widgets)
