tinct_add_tests(tinct::features)
