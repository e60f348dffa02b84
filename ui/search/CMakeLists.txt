tinct_add_library(search_view PUBLIC tinct::widgets)
