pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)
tinct_add_library(base PUBLIC Qt6::Core Threads::Threads PRIVATE PkgConfig::xxHash)
set_source_files_properties(Installation.cpp PROPERTIES COMPILE_DEFINITIONS
    "TINCT_VERSION=\"${PROJECT_VERSION}\";TINCT_DATA_DIR=\"${TINCT_DATA_DIR}\";TINCT_HELPER_DIR=\"${TINCT_HELPER_DIR}\"")
