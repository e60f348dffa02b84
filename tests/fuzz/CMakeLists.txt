# Each *Fuzzer.cpp is a libFuzzer program in the preset "fuzz". Other builds only compile it, so that it stays in step.
add_library(fuzz_entry OBJECT Fuzzer.cpp)
target_link_libraries(fuzz_entry PUBLIC tinct::encoders tinct::test_support)

file(GLOB sources CONFIGURE_DEPENDS ?*Fuzzer.cpp)
foreach(source ${sources})
    cmake_path(GET source STEM name)
    if(TINCT_SANITIZERS MATCHES fuzzer)
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_link_libraries(${name} PRIVATE fuzz_entry)
endforeach()

find_package(SQLite3 REQUIRED)
target_link_libraries(StoredFormatsFuzzer PRIVATE tinct::catalog tinct::index SQLite::SQLite3)
