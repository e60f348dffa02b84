# An object comes before every archive on a link line, so that these definitions are taken in place of OpenCV's own.
add_library(tinct_opencv_backends OBJECT Backends.cpp)
target_include_directories(tinct_opencv_backends SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
target_link_libraries(OpenCV::core INTERFACE tinct_opencv_backends $<TARGET_OBJECTS:tinct_opencv_backends>)
