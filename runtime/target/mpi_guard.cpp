#include "target/mpi_guard.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cctype>
#include <cstdio>
#include <string_view>
#include <vector>

#include "support/modules.hpp"
#include "support/notice.hpp"
#include "target/frame.hpp"

namespace tutti::runtime {
namespace {

/// These ask nothing of other ranks. The last two could not be passed on as the rest are.
constexpr auto harmless = std::to_array<std::string_view>(
    {"MPI_Abort", "MPI_Comm_rank", "MPI_Comm_size", "MPI_Error_string", "MPI_Finalized",
     "MPI_Get_processor_name", "MPI_Initialized", "MPI_Wtick", "MPI_Wtime", "MPI_Pcontrol"});

// Every other function of MPI takes at most this many integers and pointers, and gives one. The caller of a C
// function removes its arguments, so passing on more than there were does no harm.
using Word = std::uintptr_t;
using Function = Word (*)(Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word);

struct Guarded {
    std::array<char, 64> name;
    Function real;
};

constexpr std::size_t most_functions = 128;
std::array<Guarded, most_functions> guarded;
std::size_t guarded_count = 0;

// Failing the call instead would let the variant go on with a request or a buffer that was never filled.
[[noreturn]] void refuse(const Frame& frame, const char* function) {
    std::fflush(nullptr);
    print_error(
        fmt::format("variant '{}' calls {}, but ranks may run different variants, on any thread; make the "
                    "MPI call in the variant's caller",
                    frame.variant.name, function));
    _exit(1);
}

template <std::size_t Index, class... Words>
Word check_and_pass_on(Words... words) {
    if (const Frame* frame = Frame::current()) {
        refuse(*frame, guarded[Index].name.data());
    }
    return guarded[Index].real(words...);
}

constexpr auto checks = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array<Function, most_functions>{check_and_pass_on<Index>...};
}(std::make_index_sequence<most_functions>());

/// Where a module keeps the address of a function that it imports.
struct Import {
    const char* name;
    Function* slot;
    bool is_read_only;
};

/// Constants, among them some functions, are in capitals.
bool is_guarded(std::string_view name) {
    return name.starts_with("MPI_") && name.size() > 5 && name.size() < sizeof Guarded::name &&
           std::ranges::any_of(
               name, [](unsigned char letter) { return std::islower(letter) != 0; }) &&
           std::ranges::count(harmless, name) == 0;
}

template <class T>
const T* table_of(const dl_phdr_info& module, ElfW(Addr) address) {
    // Most loaders have made the address absolute.
    const bool is_absolute =
        std::ranges::any_of(std::span(module.dlpi_phdr, module.dlpi_phnum), [&](const ElfW(Phdr) & part) {
            return part.p_type == PT_LOAD && address - (module.dlpi_addr + part.p_vaddr) < part.p_memsz;
        });
    return reinterpret_cast<const T*>(is_absolute ? address : module.dlpi_addr + address);
}

void add_imports(const dl_phdr_info& module, std::vector<Import>& imports) {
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
            if (symbol.st_value == 0 && ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && is_guarded(name) &&
                values[DT_TEXTREL] == 0) {
                imports.push_back({name, reinterpret_cast<Function*>(slot), is_protected(slot)});
            }
        }
    }
}

/// Null if there is no room for another, or no such function.
Function check_for(std::string_view name) {
    const std::span known(guarded.data(), guarded_count);
    const auto index = static_cast<std::size_t>(
        std::ranges::find_if(known, [&](const Guarded& one) { return one.name.data() == name; }) -
        known.begin());
    if (index == guarded_count) {
        void* real = dlsym(RTLD_DEFAULT, std::string(name).c_str());
        if (real == nullptr || index == most_functions) {
            return nullptr;
        }
        name.copy(guarded[index].name.data(), name.size());
        guarded[guarded_count++].real = reinterpret_cast<Function>(real);
    }
    return checks[index];
}

void redirect(const Import& import) {
    const Function check = check_for(import.name);
    const auto page_bytes = static_cast<Word>(getpagesize());
    auto* page = reinterpret_cast<void*>(reinterpret_cast<Word>(import.slot) / page_bytes * page_bytes);
    if (check == nullptr ||
        (import.is_read_only && mprotect(page, page_bytes, PROT_READ | PROT_WRITE) != 0)) {
        return;
    }
    std::atomic_ref(*import.slot).store(check);
    if (import.is_read_only) {
        mprotect(page, page_bytes, PROT_READ);
    }
}

}  // namespace

void guard_mpi_calls() {
    if (sizeof(Word) != sizeof(std::uint64_t) || dlsym(RTLD_DEFAULT, "MPI_Init") == nullptr) {
        return;
    }
    // The program comes first, so it is MPI's own bindings that go unchecked when there is no more room.
    std::vector<Import> imports;
    for_each_module([&](const dl_phdr_info& module) { add_imports(module, imports); });
    std::ranges::for_each(imports, redirect);
}

}  // namespace tutti::runtime
