add_executable(drag-source DragSource.cpp)
target_link_libraries(drag-source PRIVATE Qt6::Widgets)
set_target_properties(drag-source PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

find_package(Qt6 REQUIRED COMPONENTS DBus)
tinct_add_tests(tinct::window_driver Qt6::DBus)
add_dependencies(DesktopTest tinct drag-source)
target_compile_definitions(DesktopTest PRIVATE
    TINCT_PROGRAM="$<TARGET_FILE:tinct>" DRAG_SOURCE="$<TARGET_FILE:drag-source>")
