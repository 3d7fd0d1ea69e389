// Built into the tests, so that they behave alike under ctest, by hand and on another machine.
#include <cstdlib>

// This plugin leaks, and is unloaded before a suppression could name it.
[[gnu::constructor]] static void keep_hwloc_off_the_pci_bus() {
    setenv("HWLOC_PLUGINS_BLACKLIST", "hwloc_pci", 0);
}

// NOLINTBEGIN(readability-identifier-naming): the sanitizers' names
extern "C" {

// CUDA maps memory into the gap that AddressSanitizer would protect, and PoCL sets its own signal stack.
const char* __asan_default_options() {
    return "protect_shadow_gap=0:use_sigaltstack=0:detect_stack_use_after_return=1";
}

// Drivers and StarPU keep some memory for the life of the process.
const char* __lsan_default_suppressions() {
    return "leak:libpocl\nleak:libLLVM\nleak:libclang\nleak:libcuda\nleak:libnvidia\nleak:libhwloc\n"
           "leak:libstarpu-1.3\n";
}

const char* __lsan_default_options() {
    return "print_suppressions=0";
}

// ThreadSanitizer cannot see how StarPU, the drivers and OpenMP's barriers order what they do.
const char* __tsan_default_options() {
    return "ignore_noninstrumented_modules=1:halt_on_error=1:die_after_fork=0";
}

const char* __tsan_default_suppressions() {
    return "race:libgomp.so\nrace:on_cuda\n";
}
}
// NOLINTEND(readability-identifier-naming)
