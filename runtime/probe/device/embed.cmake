# Writes to OUTPUT a C++ source that defines FUNCTION of backends/embedded.hpp: it gives each of FILES by its stem.

set(arrays "")
set(entries "")
foreach(file IN LISTS FILES)
    get_filename_component(stem ${file} NAME_WE)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "    alignas(16) static const unsigned char ${stem}[] = {${bytes}};\n")
    string(APPEND entries "        {\"${stem}\", {reinterpret_cast<const char*>(${stem}), sizeof ${stem}}},\n")
endforeach()

file(WRITE ${OUTPUT} "// Made by embed.cmake.
#include \"probe/device/backends/embedded.hpp\"

tutti::runtime::devices::Embedded tutti::runtime::devices::${FUNCTION}() {
${arrays}    return {
${entries}    };
}
")
