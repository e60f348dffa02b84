tinct_add_library(viewer PUBLIC tinct::widgets)
