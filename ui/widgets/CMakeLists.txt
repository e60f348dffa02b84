tinct_add_library(widgets PUBLIC tinct::models Qt6::Widgets PRIVATE Qt6::DBus Qt6::Svg)
file(GLOB parts CONFIGURE_DEPENDS */*.cpp */*.h)
target_sources(tinct_widgets PRIVATE ${parts})
