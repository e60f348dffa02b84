find_package(CLI11 REQUIRED)
tinct_add_program(tinct-cli bin tinct::library tinct::evaluation CLI11::CLI11)
target_compile_options(tinct-cli PRIVATE -O0) # CLI11 is slow to optimize, and no work is done in this folder.
add_dependencies(tinct-cli tinct-worker)
