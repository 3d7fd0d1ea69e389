#include "call/registry.hpp"
#include "observe/splits.hpp"
#include "observe/traffic.hpp"
#include "tutti/runtime.h"

namespace tutti {

Stats stats() {
    Stats all;
    const runtime::Lock lock(runtime::monitor().mutex);
    for (const runtime::Registration& registered : runtime::registrations()) {
        for (std::size_t variant = 0; variant < registered.calls_by_variant.size(); ++variant) {
            const std::uint64_t by_shortcut = registered.shortcuts.calls_of(variant);
            all.inline_calls += by_shortcut;
            if (const std::uint64_t calls = registered.calls_by_variant[variant] + by_shortcut; calls > 0) {
                all.calls[registered.interface->variants[variant].name] += calls;
            }
        }
        all.inline_calls += registered.inline_calls;
    }
    all.uploads = runtime::uploaded.copies;
    all.bytes_uploaded = runtime::uploaded.bytes;
    all.downloads = runtime::downloaded.copies;
    all.bytes_downloaded = runtime::downloaded.bytes;
    all.bytes_sent = runtime::sent_to_ranks.bytes;
    all.bytes_received = runtime::received_from_ranks.bytes;
    all.split_calls = runtime::split_counts().calls;
    all.latest_split = runtime::split_counts().latest;
    return all;
}

void reset_stats() {
    const runtime::Lock lock(runtime::monitor().mutex);
    for (runtime::Registration& registered : runtime::registrations()) {
        std::ranges::fill(registered.calls_by_variant, 0);
        registered.inline_calls = 0;
        registered.shortcuts.reset_calls();
    }
    runtime::split_counts() = {};
    for (runtime::Traffic* traffic :
         {&runtime::uploaded, &runtime::downloaded, &runtime::sent_to_ranks, &runtime::received_from_ranks}) {
        traffic->copies = 0;
        traffic->bytes = 0;
    }
}

}  // namespace tutti
