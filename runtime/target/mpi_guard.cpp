#include "target/mpi_guard.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <span>
#include <string_view>

#include "support/imports.hpp"
#include "support/notice.hpp"
#include "target/frame.hpp"

namespace tutti::runtime {
namespace {

/// These ask nothing of other ranks. The last three could not be passed on as the rest are.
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
    exit_at_once(
        fmt::format("variant '{}' calls {}, but ranks may run different variants, on any thread; make the "
                    "MPI call in the variant's caller",
                    frame.variant.name, function));
}

template <std::size_t Index, class... Words>
Word check_and_pass_on(Words... words) {
    if (const Frame* frame = Frame::current()) {
        refuse(*frame, guarded[Index].name.data());
    }
    Word result = guarded[Index].real(words...);
    // A tail call would store those words back, and the surplus ones are the caller's own variables.
    asm volatile("" : "+r"(result));
    return result;
}

constexpr auto checks = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array<Function, most_functions>{check_and_pass_on<Index>...};
}(std::make_index_sequence<most_functions>());

/// Constants, among them some functions, are in capitals.
bool is_guarded(std::string_view name) {
    return name.starts_with("MPI_") && name.size() > 5 && name.size() < sizeof Guarded::name &&
           std::ranges::any_of(
               name, [](unsigned char letter) { return std::islower(letter) != 0; }) &&
           std::ranges::count(harmless, name) == 0;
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

}  // namespace

void guard_mpi_calls() {
    // The program comes first, so it is MPI's own bindings that go unchecked when there is no more room.
    if (dlsym(RTLD_DEFAULT, "MPI_Init") != nullptr) {
        redirect_imports(Callees::foreign, is_guarded, [](std::string_view file, const char* name) {
            // Tutti's own threads may be making calls meanwhile.
            return file.ends_with("/libtutti-mpi.so") ? nullptr : reinterpret_cast<void*>(check_for(name));
        });
    }
}

}  // namespace tutti::runtime
