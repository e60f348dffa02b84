find_package(Qt6 REQUIRED COMPONENTS DBus Network Svg)
set(CMAKE_AUTOMOC ON)
tinct_add_subfolders()
