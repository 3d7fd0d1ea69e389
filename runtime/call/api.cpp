// The functions of glue.h and runtime.h.
#include "call/api.hpp"

#include "call/completion.hpp"
#include "call/lifecycle.hpp"
#include "call/submission.hpp"
#include "target/frame.hpp"
#include "tutti/runtime.h"

namespace tutti {

using runtime::Visit;

void detail::call(const tutti_interface* interface, tutti_argument* arguments, const double* context) {
    if (runtime::interceptor == nullptr || !runtime::interceptor->intercept(*interface, arguments, context)) {
        runtime::make_call(*interface, arguments, context);
    }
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
    if (visit.session != nullptr) {
        wait_for_calls(visit.lock, *visit.session);
        tell_all(*visit.session);
    }
}

void shutdown() {
    runtime::stop_runtime();
}

std::vector<std::string> variants(const std::string& interface) {
    const Visit visit;
    for (const runtime::Registration& registered : runtime::registrations()) {
        if (registered.interface->name != interface) {
            continue;
        }
        const runtime::Component& component = visit.session->component_of(*registered.interface);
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
    const tutti::runtime::Lock lock(tutti::runtime::monitor().mutex);
    tutti::runtime::registration_of(*interface);
}

void tutti_call(const tutti_interface* interface, tutti_argument* arguments, const double* context) {
    for_c([&] { tutti::detail::call(interface, arguments, context); });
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
