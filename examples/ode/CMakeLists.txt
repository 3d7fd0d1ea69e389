cmake_minimum_required(VERSION 3.22)
project(ode LANGUAGES CXX)
find_package(Tutti REQUIRED)

add_executable(ode main.cpp)
target_compile_features(ode PRIVATE cxx_std_20)
file(GLOB components CONFIGURE_DEPENDS components/*.xml)
tutti_add_components(ode DESCRIPTORS ${components})
