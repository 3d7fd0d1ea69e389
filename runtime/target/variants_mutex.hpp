#pragma once

#include <pthread.h>

#include "support/lock.hpp"

namespace tutti::runtime {

/// Guards the little that running variants share. There is only one, so that a fork can hold it.
inline Mutex& variants_mutex() {
    static auto* const only = [] {
        auto* made = new Mutex;
        pthread_atfork([] { variants_mutex().lock(); }, [] { variants_mutex().unlock(); },
                       [] { variants_mutex().unlock(); });
        return made;
    }();
    return *only;
}

}  // namespace tutti::runtime
