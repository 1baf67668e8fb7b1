cmake_minimum_required(VERSION 4.4)
project(giloop_host CXX)

find_package(PkgConfig REQUIRED)
pkg_check_modules(giloop REQUIRED IMPORTED_TARGET giloop)

add_executable(host main.cpp)
target_compile_features(host PRIVATE cxx_std_23)
target_link_libraries(host PRIVATE PkgConfig::giloop)
