# A folder is a target, made of the sources in it.

# The build tree has the installed layout, so that programs find their data and each other in one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(TINCT_DATA_DIR share/tinct)
set(TINCT_HELPER_DIR libexec/tinct)

function(tinct_add_folder_sources target)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h *.qrc)
    target_sources(${target} PRIVATE ${sources})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

# Makes the current folder the static library tinct::<name>. Other arguments go to target_link_libraries.
function(tinct_add_library name)
    add_library(tinct_${name} STATIC)
    add_library(tinct::${name} ALIAS tinct_${name})
    tinct_add_folder_sources(tinct_${name})
    target_link_libraries(tinct_${name} ${ARGN})
endfunction()

# Makes the current folder a program, installed in `destination`. Other arguments are the libraries that it links.
function(tinct_add_program name destination)
    add_executable(${name})
    tinct_add_folder_sources(${name})
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${destination})
    install(TARGETS ${name} RUNTIME DESTINATION ${destination})
endfunction()

# Makes the current folder a module, which programs load at first need. Other arguments are the libraries that it links.
function(tinct_add_module name)
    add_library(${name} MODULE)
    tinct_add_folder_sources(${name})
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TINCT_HELPER_DIR})
    install(TARGETS ${name} LIBRARY DESTINATION ${TINCT_HELPER_DIR})
endfunction()

# Makes each *Test.cpp in the current folder a Qt Test program. The arguments are the libraries that they link.
function(tinct_add_tests)
    file(GLOB sources CONFIGURE_DEPENDS *Test.cpp)
    file(RELATIVE_PATH label ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
    foreach(source ${sources})
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE tinct::test_support ${ARGN})
        target_compile_options(${name} PRIVATE -O0) # Halves their build time; the code under test is optimized.
        set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES LABELS ${label} ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
    endforeach()
endfunction()

# Adds each folder below the current one that has a CMakeLists.txt.
function(tinct_add_subfolders)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list ${lists})
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()
