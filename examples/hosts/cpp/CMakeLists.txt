cmake_minimum_required(VERSION 4.4)
project(giloop_host CXX)

find_package(giloop 0.2 REQUIRED)

add_executable(host main.cpp)
target_link_libraries(host PRIVATE giloop::cxx)
