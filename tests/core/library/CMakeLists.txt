tinct_add_tests(tinct::test_library)
add_dependencies(WorkerTest faulty-worker)
target_link_libraries(DuplicatesTest PRIVATE tinct::encoders)
