#include "schedule/thread_variables.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "support/modules.hpp"

namespace tutti::runtime {
namespace {

bool defines(void* handle, const std::string& file, const char* symbol) {
    Dl_info holder{};
    return dladdr(dlsym(handle, symbol), &holder) != 0 && file == holder.dli_fname;
}

/// Our own variables, OpenMP's and a BLAS's buffers are made again when they are needed.
bool may_have_threadprivate(const std::string& file) {
    void* handle = dlopen(file.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) {
        return false;
    }
    const auto is_here = [&](const char* symbol) { return defines(handle, file, symbol); };
    const bool answer =
        dlsym(handle, "omp_get_thread_num") != nullptr &&
        std::ranges::none_of(std::array{"omp_get_thread_num", "tutti_register", "dgemm_"}, is_here);
    dlclose(handle);
    return answer;
}

/// The loader's numbers for their thread-local storage.
const std::vector<std::size_t>& modules_with_variables() {
    static const auto* const found = [] {
        std::vector<std::pair<std::string, std::size_t>> all;
        for_each_module([&](const dl_phdr_info& module) {
            if (module.dlpi_tls_modid != 0) {
                all.emplace_back(module.dlpi_name, module.dlpi_tls_modid);
            }
        });
        auto* numbers = new std::vector<std::size_t>;
        for (const auto& [file, number] : all) {
            if (file.empty() || may_have_threadprivate(file)) {
                numbers->push_back(number);
            }
        }
        return numbers;
    }();
    return *found;
}

}  // namespace

bool program_has_thread_variables() {
    return !modules_with_variables().empty();
}

bool this_thread_has_set_variables() {
    const std::vector<std::size_t>& numbers = modules_with_variables();
    bool differs = false;
    for_each_module([&](const dl_phdr_info& module) {
        const ElfW(Phdr)* image = segment_of(module, PT_TLS);
        if (image == nullptr || module.dlpi_tls_data == nullptr ||
            std::ranges::count(numbers, module.dlpi_tls_modid) == 0) {
            return;
        }
        const std::span values(static_cast<const char*>(module.dlpi_tls_data), image->p_memsz);
        const auto* initial = reinterpret_cast<const char*>(module.dlpi_addr + image->p_vaddr);
        differs = differs || std::memcmp(values.data(), initial, image->p_filesz) != 0 ||
                  std::ranges::any_of(values.subspan(image->p_filesz), [](char byte) { return byte != 0; });
    });
    return differs;
}

}  // namespace tutti::runtime
