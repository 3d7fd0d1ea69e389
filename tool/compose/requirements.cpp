// The graph of which interface's variants call which other interface.

#include <fmt/core.h>

#include <algorithm>

#include "compose/plan.hpp"

namespace tutti::tool {
namespace {

using ByName = std::map<std::string, const Interface*>;

ByName by_name(const Application& application) {
    ByName interfaces;
    for (const Interface& interface : application.interfaces) {
        interfaces[interface.name.text] = &interface;
    }
    return interfaces;
}

class CycleFinder {
public:
    CycleFinder(const Application& application, Diagnostics& diagnostics)
        : unvisited_(by_name(application)), diagnostics_(diagnostics) {}

    void visit(const std::string& name) {
        const auto node = unvisited_.extract(name);
        if (!node) {
            return;
        }
        depths_[name] = path_.size();
        for (const Variant& variant : node.mapped()->variants) {
            for (const Written& required : variant.requirements) {
                path_.push_back({name, &variant, &required});
                if (const auto open = depths_.find(required.text); open == depths_.end()) {
                    visit(required.text);
                } else if (required.text != name) {
                    report(open->second);
                }
                path_.pop_back();
            }
        }
        depths_.erase(name);
    }

private:
    struct Step {
        std::string from;
        const Variant* variant;
        const Written* to;
    };

    void report(std::size_t start) {
        Words names;
        for (std::size_t i = start; i < path_.size(); ++i) {
            names.push_back(path_[i].from);
        }
        diagnostics_.error(path_.back().to->where,
                           fmt::format("requirements form a cycle, {} -> {}; remove one of them",
                                       joined(names, " -> "), names[0]));
        for (std::size_t i = start; i + 1 < path_.size(); ++i) {
            const Step& step = path_[i];
            diagnostics_.note(step.to->where, fmt::format("'{}', a variant of '{}', requires '{}' here",
                                                          step.variant->name.text, step.from, step.to->text));
        }
    }

    ByName unvisited_;
    Diagnostics& diagnostics_;
    std::vector<Step> path_;
    std::map<std::string, std::size_t> depths_;  // of the interfaces on the path
};

}  // namespace

void check_for_cycles(const Application& application, Diagnostics& diagnostics) {
    CycleFinder finder(application, diagnostics);
    for (const Interface& interface : application.interfaces) {
        finder.visit(interface.name.text);
    }
}

std::set<std::string> required_interfaces(const Application& application) {
    const ByName interfaces = by_name(application);
    std::set<std::string> required;
    std::vector<Written> pending = application.requirements;
    while (!pending.empty()) {
        const auto interface = interfaces.find(pending.back().text);
        pending.pop_back();
        if (interface != interfaces.end() && required.insert(interface->first).second) {
            for (const Variant& variant : interface->second->variants) {
                pending.insert(pending.end(), variant.requirements.begin(), variant.requirements.end());
            }
        }
    }
    return required;
}

}  // namespace tutti::tool
