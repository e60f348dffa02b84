# Built only by scripts/screenshots.
add_executable(take-screenshots EXCLUDE_FROM_ALL TakeScreenshots.cpp)
target_link_libraries(take-screenshots PRIVATE tinct::window_driver)
set_target_properties(take-screenshots PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
