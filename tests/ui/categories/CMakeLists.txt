tinct_add_tests(tinct::categories tinct::test_library)
