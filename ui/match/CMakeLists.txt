tinct_add_library(match PUBLIC tinct::widgets)
