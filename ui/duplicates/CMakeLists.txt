tinct_add_library(duplicates_view PUBLIC tinct::widgets)
