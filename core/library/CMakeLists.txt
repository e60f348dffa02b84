tinct_add_library(library PUBLIC tinct::search tinct::catalog $<TARGET_NAME_IF_EXISTS:tinct_recognition>)
