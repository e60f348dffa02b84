tinct_add_tests(tinct::color)
