#include "clang/probe.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace tutti::tool {
namespace {

constexpr const char* openmp_header = R"(#pragma once
#ifdef __cplusplus
extern "C" {
#endif
typedef struct { int tutti_state; } omp_lock_t;
int omp_get_thread_num(void), omp_get_num_threads(void), omp_get_max_threads(void);
int omp_get_num_procs(void), omp_in_parallel(void), omp_test_lock(omp_lock_t*);
void omp_set_num_threads(int), omp_set_dynamic(int);
void omp_init_lock(omp_lock_t*), omp_destroy_lock(omp_lock_t*);
void omp_set_lock(omp_lock_t*), omp_unset_lock(omp_lock_t*);
double omp_get_wtime(void);
#ifdef __cplusplus
}
#endif
)";

// A template's probe calls the variant, so that Clang instantiates it as it would for a caller.
std::string probe_of(const request::Function& function, const std::string& name) {
    std::vector<std::string> declarations;
    std::vector<std::string> names;
    for (const request::Parameter& parameter : function.parameters) {
        declarations.push_back(parameter.declaration);
        names.push_back(parameter.name);
    }
    const std::string head =
        function.returns + " " + name + "(" + (names.empty() ? "void" : llvm::join(declarations, ", ")) + ")";
    if (function.template_types.empty()) {
        return head + ";\n";
    }
    std::string text = "template <class " + llvm::join(function.template_types, ", class ") + ">\n" + head +
                       " { return " + function.name + "(" + llvm::join(names, ", ") + "); }\n";
    for (const char* type : sample_types) {
        const std::vector<std::string> types(function.template_types.size(), type);
        text += llvm::formatv("auto* {0}_{1} = &{0}<{2}>;\n", name, type, llvm::join(types, ", "));
    }
    return text;
}

}  // namespace

const std::array<StandIn, 4> stand_ins = {{{"omp.h", openmp_header},
                                           {"quadmath.h", "#include \"" TUTTI_GCC_HEADERS "/quadmath.h\"\n"},
                                           {"texture_fetch_functions.h", ""},
                                           {"curand_mtgp32_kernel.h", ""}}};

std::string expected_name(std::size_t index) {
    return "tutti_expected_" + std::to_string(index);
}

std::string probe_of(const request::Unit& unit) {
    std::string text = "#include <stddef.h>\n#include <stdint.h>\n" + unit.prelude;
    for (std::size_t i = 0; i < unit.functions.size(); ++i) {
        text += probe_of(unit.functions[i], expected_name(i));
    }
    return text;
}

}  // namespace tutti::tool
