tinct_add_library(categories PUBLIC tinct::widgets)
