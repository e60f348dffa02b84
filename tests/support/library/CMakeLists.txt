tinct_add_library(test_library PUBLIC tinct::test_support tinct::library)

add_executable(faulty-worker faulty/main.cpp)
target_link_libraries(faulty-worker PRIVATE tinct::library)
set_target_properties(faulty-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TINCT_HELPER_DIR})

add_dependencies(tinct_test_library tinct-worker)
