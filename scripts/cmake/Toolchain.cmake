# Compiler and linker settings for every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Qt 6.4's moc cannot parse libstdc++'s <concepts>, and skips a header whose guard is defined.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -fno-math-errno)
add_compile_definitions(QT_NO_CAST_FROM_BYTEARRAY QT_NO_CAST_TO_ASCII QT_NO_FOREACH)
# A program keeps only what it uses of an archive, and offers none of it to shared libraries.
add_link_options(LINKER:--as-needed,--gc-sections)
if(NOT TINCT_SANITIZERS) # Clang's sanitizers are archives that our modules must see.
    add_link_options(LINKER:--exclude-libs=ALL)
endif()
if(TINCT_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
endif()
if(TINCT_SANITIZERS)
    add_compile_options(-fsanitize=${TINCT_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${TINCT_SANITIZERS})
endif()

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()
