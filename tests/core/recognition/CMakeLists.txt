tinct_add_tests(tinct::recognition)
