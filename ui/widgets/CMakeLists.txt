tinct_add_library(widgets PUBLIC tinct::models Qt6::Widgets PRIVATE Qt6::DBus Qt6::Svg)
