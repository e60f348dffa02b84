tinct_add_tests(tinct::duplicates_view tinct::test_library)
