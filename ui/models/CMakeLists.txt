tinct_add_library(models PUBLIC tinct::library Qt6::Gui)
