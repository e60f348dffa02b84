find_package(CLI11 REQUIRED)
tinct_add_program(tinct-cli bin tinct::library tinct::evaluation CLI11::CLI11)
target_compile_options(tinct-cli PRIVATE -O1) # CLI11 is slow to optimize further, and little work is done here.
add_dependencies(tinct-cli tinct-worker)
