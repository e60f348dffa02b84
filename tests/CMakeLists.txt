find_package(Qt6 REQUIRED COMPONENTS Test)
tinct_add_subfolders()

add_test(NAME IncludeRules COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-includes)
