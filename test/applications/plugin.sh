#!/usr/bin/env bash
# A shared library with components may be closed while the runtime lives on.
source "$(dirname "$0")/lib/common.sh"

cat >main.xml <<'END'
<component>
  <implementation name="work" source="work.c"/>
  <interface name="twice">
    <parameter name="x" type="int*" accessMode="readwrite"/>
    <implementation name="twice_cpu" source="work.c"/>
  </interface>
</component>
END
cat >work.c <<'END'
#include "components.hpp"
void twice_cpu(int* x) { *x *= 2; }
int work(int x) { twice(&x); return x; }
END
cat >host.cpp <<'END'
#include <dlfcn.h>
#include <tutti/runtime.h>
#include <iostream>
int main() {
    void* plugin = dlopen("./main", RTLD_NOW);
    std::cout << reinterpret_cast<int (*)(int)>(dlsym(plugin, "work"))(21);
    dlclose(plugin);
    std::cout << " in " << tutti::stats().calls.at("twice_cpu") << " call\n";
}
END
run "$tutti" compose main.xml
run make CFLAGS=-fPIC LDFLAGS=-shared
prefix=$(dirname "$tutti")/..
run c++ -std=c++17 host.cpp -I"$prefix/include" -L"$prefix/lib" -Wl,-rpath,"$prefix/lib" -ltutti -ldl -o host
run ./host
printed_lines "42 in 1 call"
