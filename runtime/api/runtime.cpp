// The functions of glue.h and runtime.h.
#include "tutti/runtime.h"

#include <dlfcn.h>

#include <bit>

#include "api/blocks.hpp"
#include "api/for_c.hpp"
#include "call/completion.hpp"
#include "call/lifecycle.hpp"
#include "perfmodel/built_in.hpp"
#include "probe/known_platform.hpp"
#include "ranks/homes.hpp"
#include "support/hash.hpp"
#include "target/frame.hpp"
#include "tutti/variant.h"

namespace tutti {

using runtime::Visit;

void detail::call_in_blocks(const tutti_interface* interface, const tutti_argument* arguments,
                            const tutti_partition* partition, const std::int64_t* block_sizes) {
    runtime::invoke_in_blocks(*interface, arguments, *partition, block_sizes);
}

void start() {
    const Visit visit;
}

void wait() {
    // Whatever a variant calls has finished on return.
    if (runtime::Frame::current() != nullptr) {
        return;
    }
    Visit visit(Visit::Start::never);
    if (visit.engine != nullptr) {
        wait_for_calls(visit.lock, *visit.engine);
        runtime::monitor().wait(visit.lock, [] { return runtime::transit_count == 0; });
        tell_all(*visit.engine);
    }
}

void shutdown() {
    runtime::stop_runtime();
}

std::vector<std::string> variants(const std::string& interface) {
    const Visit visit;
    for (const runtime::Registration& registered : runtime::registrations()) {
        if (registered.interface->name != interface &&
            runtime::title_of(*registered.interface) != interface) {
            continue;
        }
        const runtime::Component& component = visit.engine->component_of(*registered.interface);
        std::vector<std::string> names;
        for (const runtime::Variant& variant : component.variants) {
            if (std::ranges::count(component.candidates, &variant, &runtime::Candidate::variant) > 0) {
                names.emplace_back(variant.glue->name);
            }
        }
        return names;
    }
    throw Error("this program has no interface '" + interface + "'");
}

}  // namespace tutti

using tutti::runtime::for_c;

void tutti_register(const tutti_interface* interface) {
    // The runtime keeps pointers into the glue, so a library that holds some must outlast a dlclose().
    if (Dl_info holder{}; dladdr(interface, &holder) != 0) {
        dlopen(holder.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
    const tutti::runtime::Lock lock(tutti::runtime::monitor().mutex);
    tutti::runtime::registration_of(*interface);
}

void tutti_register_models(const tutti_models* files, size_t count) {
    tutti::runtime::register_built_in({files, count});
}

void tutti_register_platform(const char* const* text) {
    tutti::runtime::register_built_in_platform(text);
}

void tutti_call(const tutti_interface* interface, const tutti_argument* arguments, const double* context,
                const unsigned char* allowed) {
    for_c([&] { tutti::detail::call(interface, arguments, context, allowed); });
}

void tutti_call_or_split(const tutti_interface* interface, const tutti_argument* arguments,
                         const double* context, const unsigned char* allowed, const tutti_split* split) {
    for_c([&] { tutti::detail::call_or_split(interface, arguments, context, allowed, split); });
}

void tutti_call_in_blocks(const tutti_interface* interface, const tutti_argument* arguments,
                          const tutti_partition* partition, const int64_t* block_sizes) {
    for_c([&] { tutti::detail::call_in_blocks(interface, arguments, partition, block_sizes); });
}

void tutti_add_to_shape(tutti_argument* operand, double number) {
    using tutti::runtime::mix;
    operand->shape =
        static_cast<std::uint32_t>(mix(mix(operand->shape + 1, std::bit_cast<std::uint64_t>(number)), 0));
}

int tutti_is_reproducible() {
    bool is_on = false;
    for_c([&] {
        // A variant that is called directly must not start the runtime.
        using namespace tutti::runtime;
        const Visit visit(Visit::Start::never);
        is_on = (visit.engine != nullptr ? visit.engine->settings.reproducible
                                         : Settings::from_environment().reproducible);
    });
    return is_on ? 1 : 0;
}

void tutti_start() {
    for_c(tutti::start);
}

void tutti_wait() {
    for_c(tutti::wait);
}

void tutti_shutdown() {
    for_c(tutti::shutdown);
}
