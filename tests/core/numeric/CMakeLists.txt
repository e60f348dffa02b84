tinct_add_tests(tinct::numeric)
