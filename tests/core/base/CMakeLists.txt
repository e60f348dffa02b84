tinct_add_tests(tinct::base)
