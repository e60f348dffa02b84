tinct_add_library(library PUBLIC tinct::search tinct::catalog tinct::recognition)
