// Constraints ask the machine itself, which no stored description could outdate. Each part is asked for only
// when first named.
#include "tutti/platform.h"

#include "probe/inventory.hpp"

namespace tutti::runtime {
namespace {

Description describe_opencl() {
    Description description;
    description.devices = list_opencl_devices().devices;
    return description;
}

Description describe_gpus() {
    Description description;
    description.devices = list_cuda_devices().devices;
    return description.devices.empty() ? describe_opencl() : description;
}

/// Never destroyed, since the destructors of static objects may make calls.
template <Description (*Describe)()>
const Description& once() {
    static const auto* const description = new Description(Describe());
    return *description;
}

}  // namespace
}  // namespace tutti::runtime

double tutti_platform(const char* name) {
    using namespace tutti::runtime;
    const std::string_view wanted = name;
    const Description& part = wanted.starts_with("gpu.")      ? once<describe_gpus>()
                              : wanted.starts_with("opencl.") ? once<describe_opencl>()
                                                              : once<describe_host>();
    return part.fact(wanted);
}

int tutti_has_library(const char* name, const char* version) {
    using namespace tutti::runtime;
    Description part;
    part.libraries = installed_libraries(library_key(name));
    return static_cast<int>(part.has_library(name, version));
}
