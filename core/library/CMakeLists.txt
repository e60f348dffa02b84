tinct_add_library(library PUBLIC tinct::search tinct::catalog tinct::recognition)
file(GLOB parts CONFIGURE_DEPENDS */*.cpp */*.h)
target_sources(tinct_library PRIVATE ${parts})
