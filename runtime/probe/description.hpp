// The platform description: what a machine has, and what `tutti probe` measured there. Plain values.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "probe/table.hpp"

namespace tutti::runtime {

/// By names that give their units, such as "memory_bytes" or "triad_gb_s".
struct Numbers : std::map<std::string, double, std::less<>> {
    /// Zero for what is not there.
    double operator()(std::string_view name) const {
        const auto found = find(name);
        return found != end() ? found->second : 0;
    }
};

/// The processors together, or one device.
struct Unit {
    std::string name;
    Numbers numbers;  ///< as its driver says, and as measured
    std::vector<Table> tables;
    std::vector<std::string> faults;  ///< that kept it from being measured in full
};

struct Cpu : Unit {
    std::vector<std::string> features;  ///< the flags of /proc/cpuinfo
    std::vector<Numbers> packages;
    std::vector<Numbers> caches;  ///< for data, the nearest first
};

struct Device : Unit {
    std::string kind;  ///< "cuda" or "opencl"
    std::string type;  ///< "gpu", "cpu" or "accelerator"

    /// As the models name it.
    std::string title() const { return kind + ": " + name; }
};

/// The latest version of each shared library, by its name in lower case; empty where no file gives one.
using Libraries = std::map<std::string, std::string>;

struct Description {
    std::string machine;  ///< as the store names it
    Cpu cpu;
    std::vector<double> memory_node_bytes;
    std::vector<Device> devices;  ///< CUDA's and then OpenCL's, each in their own order
    Libraries libraries;

    /// One of the names of tutti/platform.h. Zero for what the machine does not have.
    double fact(std::string_view name) const;
    /// As tutti_has_library.
    bool has_library(const std::string& name, const std::string& version) const;

    /// By the name that models give it: "host", or a device's title. Null if there is none.
    const Unit* unit(std::string_view title) const;
};

/// Under which Libraries lists what a constraint calls `name`.
std::string library_key(const std::string& name);

/// Versions are numbers with dots between them, and 13 is 13.0.
bool is_earlier_version(const std::string& one, const std::string& other);

/// Adds what was measured later. Its tables replace those of the same name.
void absorb(Unit& unit, const Unit& later);

}  // namespace tutti::runtime
