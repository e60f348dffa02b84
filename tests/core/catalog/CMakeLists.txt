tinct_add_tests(tinct::catalog)
