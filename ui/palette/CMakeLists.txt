tinct_add_library(palette_view PUBLIC tinct::widgets)
