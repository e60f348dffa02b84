# Each *Benchmark.cpp is a program that times a part of Tinct beside its baseline. None of them is a test.
if(NOT TINCT_BENCHMARKS)
    return()
endif()
find_package(benchmark REQUIRED)
find_package(OpenMP REQUIRED)
find_package(LAPACK REQUIRED)
find_library(FAISS_LIBRARY faiss REQUIRED)
find_library(VLFEAT_LIBRARY vl REQUIRED)
tinct_find_opencv(features2d OpenCV::imgproc)

add_subdirectory(support)
set(libraries tinct::benchmark_support tinct::test_support tinct::evaluation tinct::shell
    benchmark::benchmark ${FAISS_LIBRARY} OpenMP::OpenMP_CXX LAPACK::LAPACK ${VLFEAT_LIBRARY} OpenCV::features2d)

file(GLOB sources CONFIGURE_DEPENDS *Benchmark.cpp)
foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${libraries})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
endforeach()
