add_subdirectory(encoders)
tinct_add_tests(tinct::imaging tinct::encoders)
target_link_libraries(AnyFormatTest PRIVATE tinct::test_library)
if(TARGET DecodeBenchmark)
    target_link_libraries(DecodeBenchmark PRIVATE tinct::encoders)
    # OpenMP is on for Faiss. LibRaw would then include <omp.h>, which the linter does not have.
    set_source_files_properties(../../benchmarks/DecodeBenchmark.cpp TARGET_DIRECTORY DecodeBenchmark
        PROPERTIES COMPILE_OPTIONS -fno-openmp)
endif()
