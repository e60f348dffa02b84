tinct_add_library(window_driver PUBLIC tinct::shell Qt6::Test)
add_dependencies(tinct_window_driver tinct-worker)
