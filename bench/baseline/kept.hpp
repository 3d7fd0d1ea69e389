// Stands in for Tutti towards the CUDA variants, so that the baseline runs the very same object code. The
// linker sends their calls of tutti_cuda_stream, tutti_keep, tutti_prepared and tutti_scratch here.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

/// While it lives, variants launch on StarPU's stream. It needs StarPU running throughout.
class KeptStates {
public:
    using Key = std::array<std::uintptr_t, 5>;

    KeptStates();
    ~KeptStates();
    KeptStates(const KeptStates&) = delete;
    KeptStates& operator=(const KeptStates&) = delete;

    /// Makes this worker's state for `key` the one that is kept and handed out. Says whether it has one yet.
    static bool select(const Key& key);

private:
    std::vector<std::map<Key, std::shared_ptr<void>>> by_worker_;
};
