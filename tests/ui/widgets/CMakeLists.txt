tinct_add_tests(tinct::widgets tinct::test_library)
