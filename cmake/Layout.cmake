# The build tree, an install and a bundle all have one layout, so `tutti` finds the rest from its own path:
#   bin/tutti  libexec/tutti/  lib/libtutti.so  include/tutti/  share/tutti/

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/share/tutti)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/include/tutti ${PROJECT_BINARY_DIR}/include/tutti SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/descriptors ${PROJECT_BINARY_DIR}/share/tutti/descriptors SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tool/completion ${PROJECT_BINARY_DIR}/share/tutti/completion SYMBOLIC)

install(DIRECTORY runtime/include/tutti DESTINATION include)
install(DIRECTORY descriptors DESTINATION share/tutti)
