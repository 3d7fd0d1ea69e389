// The program and the shared libraries that it has loaded.
#pragma once

#include <link.h>

#include <algorithm>
#include <span>

namespace tutti::runtime {

/// The program itself comes first, and has an empty name. `visit` must not load a library.
template <class Visit>
void for_each_module(Visit visit) {
    dl_iterate_phdr(
        [](dl_phdr_info* module, std::size_t /*size*/, void* visitor) {
            (*static_cast<Visit*>(visitor))(*module);
            return 0;
        },
        &visit);
}

/// The first of this type, or null.
inline const ElfW(Phdr) * segment_of(const dl_phdr_info& module, ElfW(Word) type) {
    const std::span segments(module.dlpi_phdr, module.dlpi_phnum);
    const auto found = std::ranges::find(segments, type, &ElfW(Phdr)::p_type);
    return found != segments.end() ? &*found : nullptr;
}

}  // namespace tutti::runtime
