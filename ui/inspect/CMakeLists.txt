tinct_add_library(inspect PUBLIC tinct::widgets)
