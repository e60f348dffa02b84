tinct_add_tests(tinct::test_library)
foreach(test CategoriesCommandTest CommandLineTest DuplicatesCommandTest StartTest)
    add_dependencies(${test} tinct-cli)
endforeach()
