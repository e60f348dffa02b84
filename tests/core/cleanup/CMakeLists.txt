tinct_add_tests(tinct::test_library tinct::encoders)

# That test ends a process at each step of a move, by standing between Tinct and these calls.
target_link_options(InterruptedCleanupTest PRIVATE LINKER:--wrap=renameat2,--wrap=unlink,--wrap=write)
