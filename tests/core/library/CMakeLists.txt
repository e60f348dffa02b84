tinct_add_tests(tinct::test_library)
add_dependencies(WorkerTest faulty-worker)
