#pragma once

#include <omp.h>

#include <cstddef>
#include <exception>

#include "host.hpp"

namespace tutti::library {

/// The threads that Tutti has granted. Results depend on the number of parts, not on who runs them.
struct OpenMpTeam {
    static std::size_t size() { return omp_get_max_threads(); }

    /// With a part for each thread, a thread gets the same part on every call, and may find it in its cache.
    template <class Work>
    static void for_each(std::size_t parts, Work work) {
        if (parts <= 1 || size() == 1) {
            Alone::for_each(parts, work);
            return;
        }
        // An exception that left the region would end the program.
        std::exception_ptr failure;
        const auto attempt = [&](std::size_t part) {
            try {
                work(part);
            } catch (...) {
#pragma omp critical(tutti_library_failure)
                failure = std::current_exception();
            }
        };
        // NOLINTNEXTLINE(bugprone-branch-clone): the schedules differ
        if (parts <= size()) {
#pragma omp parallel for schedule(static, 1)
            for (std::size_t part = 0; part < parts; ++part) {
                attempt(part);
            }
        } else {
#pragma omp parallel for schedule(dynamic)
            for (std::size_t part = 0; part < parts; ++part) {
                attempt(part);
            }
        }
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
};

}  // namespace tutti::library
