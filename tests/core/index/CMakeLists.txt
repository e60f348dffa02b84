tinct_add_tests(tinct::index)
