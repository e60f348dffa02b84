tinct_add_library(benchmark_support PUBLIC tinct::library)
