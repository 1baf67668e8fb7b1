# A user's project, to which the tests add examples/minimal.c.
cmake_minimum_required(VERSION 4.4)
project(user C)

find_package(giloop 0.2 REQUIRED)
add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE giloop::giloop)
