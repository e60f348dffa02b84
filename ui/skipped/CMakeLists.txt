tinct_add_library(skipped PUBLIC tinct::widgets)
