# shellcheck shell=bash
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
