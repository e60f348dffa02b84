tinct_add_tests(tinct::test_library)
add_dependencies(CommandLineTest tinct-cli)
add_dependencies(DuplicatesCommandTest tinct-cli)
