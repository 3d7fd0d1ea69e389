#include "probe/description.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <numeric>
#include <sstream>

#include "support/text.hpp"

namespace tutti::runtime {
namespace {

/// Takes the first word, and its dot, off the name.
std::string_view take_word(std::string_view& name) {
    const std::string_view word = name.substr(0, name.find('.'));
    name.remove_prefix(std::min(word.size() + 1, name.size()));
    return word;
}

/// Null unless `word` is the number of one of the items, from 1.
template <class Item>
const Item* numbered(const std::vector<Item>& items, std::string_view word) {
    std::size_t number = 0;
    const bool is_number = std::from_chars(word.begin(), word.end(), number).ptr == word.end();
    return is_number && number >= 1 && number <= items.size() ? &items[number - 1] : nullptr;
}

double cpu_fact(const Cpu& cpu, std::string_view name) {
    const std::string_view word = take_word(name);
    if (word == "has") {
        return std::ranges::find(cpu.features, name) != cpu.features.end() ? 1 : 0;
    }
    if (const Numbers* package = numbered(cpu.packages, word)) {
        return (*package)(name);
    }
    return word == "count"                        ? static_cast<double>(cpu.packages.size())
           : word == "cores" || word == "threads" ? cpu.numbers(word)
                                                  : 0;
}

double memory_fact(const std::vector<double>& nodes, std::string_view name) {
    const std::string_view word = take_word(name);
    if (const double* bytes = numbered(nodes, word)) {
        return name == "bytes" ? *bytes : 0;
    }
    return word == "count"   ? static_cast<double>(nodes.size())
           : word == "bytes" ? std::accumulate(nodes.begin(), nodes.end(), 0.0)
                             : 0;
}

double gpu_fact(const std::vector<Device>& devices, std::string_view name) {
    const bool has_cuda = std::ranges::count(devices, "cuda", &Device::kind) > 0;
    std::vector<const Device*> gpus;
    for (const Device& device : devices) {
        if (device.type == "gpu" && (device.kind == "cuda") == has_cuda) {
            gpus.push_back(&device);
        }
    }
    const std::string_view word = take_word(name);
    if (const Device* const* gpu = numbered(gpus, word)) {
        return (*gpu)->numbers(name);
    }
    return word == "count" ? static_cast<double>(gpus.size()) : 0;
}

std::vector<long> numbers_in(std::string version) {
    std::ranges::replace(version, '.', ' ');
    std::istringstream words(version);
    std::vector<long> numbers(std::istream_iterator<long>(words), {});
    while (!numbers.empty() && numbers.back() == 0) {
        numbers.pop_back();
    }
    return numbers;
}

}  // namespace

double Description::fact(std::string_view name) const {
    if (name == "opencl.count") {
        return static_cast<double>(std::ranges::count(devices, "opencl", &Device::kind));
    }
    const std::string_view part = take_word(name);
    return part == "cpu"      ? cpu_fact(cpu, name)
           : part == "memory" ? memory_fact(memory_node_bytes, name)
           : part == "gpu"    ? gpu_fact(devices, name)
                              : 0;
}

bool Description::has_library(const std::string& name, const std::string& version) const {
    const auto found = libraries.find(library_key(name));
    return found != libraries.end() && !is_earlier_version(found->second, version);
}

const Unit* Description::unit(std::string_view title) const {
    if (title == "host") {
        return &cpu;
    }
    const auto found = std::ranges::find(devices, title, &Device::title);
    return found != devices.end() ? &*found : nullptr;
}

std::string library_key(const std::string& name) {
    return lower_case(name) == "cuda" ? "cudart" : lower_case(name);
}

bool is_earlier_version(const std::string& one, const std::string& other) {
    return numbers_in(one) < numbers_in(other);
}

void absorb(Unit& unit, const Unit& later) {
    for (const auto& [name, value] : later.numbers) {
        unit.numbers[name] = value;
    }
    for (const Table& table : later.tables) {
        const auto same = std::ranges::find(unit.tables, table.name, &Table::name);
        (same != unit.tables.end() ? *same : unit.tables.emplace_back()) = table;
    }
    for (const std::string& fault : later.faults) {
        if (std::ranges::find(unit.faults, fault) == unit.faults.end()) {
            unit.faults.push_back(fault);
        }
    }
}

}  // namespace tutti::runtime
