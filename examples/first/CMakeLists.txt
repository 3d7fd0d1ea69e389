cmake_minimum_required(VERSION 3.22)
project(first LANGUAGES CXX)
find_package(Tutti REQUIRED)

add_executable(first)
tutti_add_components(first DESCRIPTORS main.xml)
