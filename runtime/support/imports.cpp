#include "support/imports.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "support/modules.hpp"

namespace tutti::runtime {
namespace {

using Word = std::uintptr_t;

/// Where a module keeps the address of a function that it imports.
struct Import {
    const char* file;
    const char* name;
    void** slot;
    bool is_read_only;
};

template <class T>
const T* table_of(const dl_phdr_info& module, ElfW(Addr) address) {
    // Most loaders have made the address absolute.
    const bool is_absolute =
        std::ranges::any_of(std::span(module.dlpi_phdr, module.dlpi_phnum), [&](const ElfW(Phdr) & part) {
            return part.p_type == PT_LOAD && address - (module.dlpi_addr + part.p_vaddr) < part.p_memsz;
        });
    return reinterpret_cast<const T*>(is_absolute ? address : module.dlpi_addr + address);
}

void add_imports(const dl_phdr_info& module, Callees callees, bool (*is_of_interest)(std::string_view),
                 std::vector<Import>& imports) {
    const ElfW(Phdr)* dynamic = segment_of(module, PT_DYNAMIC);
    const ElfW(Phdr)* protected_part = segment_of(module, PT_GNU_RELRO);
    std::array<ElfW(Addr), DT_NUM> values{};
    if (dynamic == nullptr) {
        return;
    }
    for (const auto* entry = reinterpret_cast<const ElfW(Dyn)*>(module.dlpi_addr + dynamic->p_vaddr);
         entry->d_tag != DT_NULL; ++entry) {
        if (entry->d_tag < DT_NUM) {
            values[static_cast<std::size_t>(entry->d_tag)] = entry->d_un.d_val;
        }
    }
    const auto page_of = [](Word address) { return address / static_cast<Word>(getpagesize()); };
    const auto is_protected = [&](Word address) {
        const Word begin = protected_part != nullptr ? module.dlpi_addr + protected_part->p_vaddr : 0;
        return begin != 0 && address >= begin && page_of(address) < page_of(begin + protected_part->p_memsz);
    };
    const std::size_t call_bytes = values[DT_PLTREL] == DT_RELA ? values[DT_PLTRELSZ] : 0;
    const auto* symbols = table_of<ElfW(Sym)>(module, values[DT_SYMTAB]);
    const auto* names = table_of<char>(module, values[DT_STRTAB]);
    for (const auto& [table, bytes] :
         {std::pair(values[DT_JMPREL], call_bytes), std::pair(values[DT_RELA], values[DT_RELASZ])}) {
        for (const ElfW(Rela) & relocation :
             std::span(table_of<ElfW(Rela)>(module, table), bytes / sizeof(ElfW(Rela)))) {
            const ElfW(Sym)& symbol = symbols[ELF64_R_SYM(relocation.r_info)];
            const char* name = names + symbol.st_name;
            const Word slot = module.dlpi_addr + relocation.r_offset;
            // With a value, the module has the function itself, or a stub that stands for it everywhere.
            const bool is_wanted =
                symbol.st_value == 0 || (callees == Callees::foreign_and_own && symbol.st_shndx != SHN_UNDEF);
            // Outside the table of calls, a slot that can be written is one of the module's variables.
            if (is_wanted && ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && is_of_interest(name) &&
                (table == values[DT_JMPREL] || is_protected(slot))) {
                imports.push_back(
                    {module.dlpi_name, name, reinterpret_cast<void**>(slot), is_protected(slot)});
            }
        }
    }
}

void redirect(const Import& import, void* to) {
    const auto page_bytes = static_cast<Word>(getpagesize());
    auto* page = reinterpret_cast<void*>(reinterpret_cast<Word>(import.slot) / page_bytes * page_bytes);
    if (import.is_read_only && mprotect(page, page_bytes, PROT_READ | PROT_WRITE) != 0) {
        return;
    }
    std::atomic_ref(*import.slot).store(to);
    if (import.is_read_only) {
        mprotect(page, page_bytes, PROT_READ);
    }
}

}  // namespace

void redirect_imports(Callees callees, bool (*is_of_interest)(std::string_view),
                      const std::function<void*(std::string_view, const char*)>& substitute) {
    if constexpr (sizeof(Word) == sizeof(std::uint64_t)) {
        std::vector<Import> imports;
        for_each_module(
            [&](const dl_phdr_info& module) { add_imports(module, callees, is_of_interest, imports); });
        for (const Import& import : imports) {
            if (void* to = substitute(import.file, import.name)) {
                redirect(import, to);
            }
        }
    }
}

}  // namespace tutti::runtime
