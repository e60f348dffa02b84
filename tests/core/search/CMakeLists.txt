tinct_add_tests(tinct::search)
