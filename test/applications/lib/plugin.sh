# shellcheck shell=bash
# Writes main.xml, with the arguments as the variants of `twice`, and work.c, which ends in the standard input.
write_plugin() {
    cat >main.xml <<END
<component>
  <implementation name="work" source="work.c"/>
  <interface name="twice">
    <parameter name="x" type="int*" accessMode="readwrite"/>
    $*
  </interface>
  <interface name="increment">
    <parameter name="x" type="int*" accessMode="readwrite"/>
    <implementation name="increment_cpu" source="work.c"/>
  </interface>
</component>
END
    cat >work.c <<END
#include <stdio.h>
#include "components.hpp"
void increment_cpu(int* x) { ++*x; }
$(cat)
END
}

# Builds main.xml as a shared library, and a program that opens it and counts the calls of variant $1.
build_plugin() {
    cat >host.cpp <<END
#include <dlfcn.h>
#include <tutti/runtime.h>
#include <iostream>
int main() {
    void* plugin = dlopen("./main", RTLD_NOW);
    std::cout << reinterpret_cast<int (*)(int)>(dlsym(plugin, "work"))(21);
    dlclose(plugin);
    std::cout << " in " << tutti::stats().calls.at("$1") << " call\n";
}
END
    local prefix
    # shellcheck disable=SC2154 # from common.sh
    prefix=$(dirname "$tutti")/..
    run "$tutti" compose main.xml
    skip_without_variant "$1"
    run make CFLAGS=-fPIC NVCCFLAGS=-Xcompiler=-fPIC LDFLAGS=-shared
    run c++ -std=c++17 host.cpp -I"$prefix/include" -L"$prefix/lib" -Wl,-rpath,"$prefix/lib" -ltutti -ldl -o host
}
