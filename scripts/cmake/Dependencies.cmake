# Libraries that several folders use. One that a single folder uses is found in that folder.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)

# Debian ships OpenCV's CMake files only with the whole of OpenCV, and we want three of its modules.
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
function(tinct_find_opencv module)
    find_library(OPENCV_${module}_LIBRARY opencv_${module} REQUIRED)
    add_library(OpenCV::${module} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(OpenCV::${module} PROPERTIES
        IMPORTED_LOCATION ${OPENCV_${module}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${OPENCV_INCLUDE_DIR}
        INTERFACE_LINK_LIBRARIES "${ARGN}")
endfunction()
tinct_find_opencv(core)
tinct_find_opencv(imgproc OpenCV::core)

# Kernels are compiled for AVX-512 (with and without VPOPCNT), AVX2, SSE4 and plain x86-64, and picked at run time.
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
target_compile_definitions(PkgConfig::Highway INTERFACE HWY_WANT_AVX3_DL HWY_DISABLED_TARGETS=HWY_SSSE3)
