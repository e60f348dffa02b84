tinct_add_tests(tinct::test_library)
foreach(test BackupCommandsTest CategoriesCommandTest CommandLineTest DuplicatesCommandTest StartTest)
    add_dependencies(${test} tinct-cli)
endforeach()
