// Every name of the format, so that none is misspelt or misplaced without a word.

#include <fmt/core.h>

#include <map>

#include "xml/element.hpp"

namespace tutti::tool {
namespace {

struct Names {
    Words attributes = {};
    Words children = {};
    Words misplaced = {};   // they belong to the interface
    std::string item = {};  // in a list, every child is one of these, whatever its tag
};

// An element with no entry here is only a comment for people, and may hold anything.
const std::map<std::string, Names>& vocabulary() {
    static const std::map<std::string, Names> names = {
        {"component", {.children = {"interface", "implementation", "requirement"}}},
        {"interface",
         {.attributes = {"name",
                         "impPath",
                         "inputs",
                         "returns",
                         "templateTypes",
                         "instances",
                         "flops",
                         "tolerance",
                         "split",
                         "halo",
                         "reduce",
                         "cost",
                         "ignore",
                         "blocking",
                         "declaredIn",
                         "languages",
                         "externC",
                         "noexcept",
                         "source",
                         "compiler",
                         "flags",
                         "link",
                         "disableCPU",
                         "disableCUDA",
                         "disableOpenCL",
                         "useHistoryModels",
                         "useRegressionModels",
                         "useNLRegressionModels",
                         "kind",
                         "description",
                         "genericParameters"},
          .children = {"parameters", "parameter", "feature", "implementation", "sourceFiles", "sourceFile",
                       "description", "performanceAspects", "genericParameters"}}},
        {"feature", {.attributes = {"name", "expr"}}},
        {"parameters", {.item = "parameter"}},
        {"parameter",
         {.attributes = {"name", "type", "accessMode", "numElements", "descRowWidth", "csr_nrows",
                         "csr_row_offsets", "csr_col_indices", "csr_first", "range", "elemType", "partition",
                         "description", "metaData", "metaType"},
          .children = {"description", "metaData", "metaType"},
          .misplaced = {"split", "halo", "reduce"}}},
        {"implementation",
         {.attributes = {"name", "disable", "prepare", "async", "target", "source", "compiler", "flags",
                         "link", "output", "when", "requires", "launch", "group", "local", "description"},
          .children = {"sourceFiles", "sourceFile", "providedInterfaces", "providedInterface",
                       "requiredInterfaces", "requiredInterface", "targetPlatform", "constraints",
                       "constraint", "parameterConstraints", "parameterConstraint", "tunables", "tunable",
                       "description", "performanceAspects"}}},
        {"constraints", {.item = "constraint"}},
        {"constraint", {.attributes = {"name", "expr", "type"}}},
        {"parameterConstraints", {.item = "parameterConstraint"}},
        {"hardwareConstraints",
         {.attributes = {"name", "type", "value", "expr"}, .item = "hardwareConstraint"}},
        {"parameterConstraint", {.attributes = {"name", "type", "value", "expr"}, .children = {"value"}}},
        {"hardwareConstraint", {.attributes = {"name", "type", "value", "expr"}, .children = {"value"}}},
        {"tunables", {.item = "tunable"}},
        {"tunable", {.attributes = {"name", "type", "values", "range"}, .children = {"genericProperty"}}},
        {"sourceFiles", {.item = "sourceFile"}},
        {"sourceFile",
         {.attributes = {"name", "type", "flags", "version", "language", "kernel", "starpu_opencl_program",
                         "cl_kernel", "cl_command_queue"},
          .children = {"compilation", "compiler"}}},
        {"compilation", {.children = {"compiler", "language"}}},
        {"compiler",
         {.attributes = {"type", "name", "flags", "output", "version"},
          .children = {"name", "flags", "output", "version", "genericProperty"}}},
        {"providedInterfaces", {.item = "providedInterface"}},
        {"providedInterface", {.attributes = {"name"}, .children = {"genericProperty"}}},
        {"requiredInterfaces", {.item = "requiredInterface"}},
        {"requiredInterface", {.attributes = {"name", "xmlFile"}, .children = {"genericProperty"}}},
        {"targetPlatform",
         {.attributes = {"name", "progModel", "pdlRef"}, .children = {"pdlRef", "hardwareConstraints"}}},
    };
    return names;
}

// The readers take the first of each of these, so a second would be lost.
const Words single_children = {
    "parameters",  "constraints",        "tunables",       "parameterConstraints", "hardwareConstraints",
    "sourceFiles", "requiredInterfaces", "targetPlatform", "compilation",          "compiler",
    "flags"};

bool is_blank(const Element& element) {
    return element.text.empty() && element.attributes.empty() && element.children.empty();
}

class Checker {
public:
    explicit Checker(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    void check(const Element& element, const std::string& kind) {
        const auto entry = vocabulary().find(kind);
        if (entry == vocabulary().end()) {
            return;
        }
        const Names& names = entry->second;
        for (const Attribute& attribute : element.attributes) {
            if (!contains(names.attributes, attribute.name)) {
                report({attribute.name, attribute.value.where}, "attribute", !attribute.value, kind, names);
            }
        }
        Words seen;
        for (const Element& child : element.children) {
            if (!names.item.empty()) {
                check(child, names.item);
            } else if (contains(seen, child.name) && contains(single_children, child.name)) {
                diagnostics_.warning(child.where,
                                     fmt::format("only the first <{}> in <{}> counts; remove this "
                                                 "one or merge the two",
                                                 child.name, kind));
            } else if (contains(names.children, child.name)) {
                add_once(seen, child.name);
                check(child, child.name);
            } else {
                report({child.name, child.where}, "element", is_blank(child), kind, names);
            }
        }
    }

private:
    void report(const Written& name, std::string_view form, bool is_empty, const std::string& owner,
                const Names& names) {
        if (contains(names.misplaced, name.text)) {
            if (!is_empty) {
                diagnostics_.error(
                    name.where,
                    fmt::format("'{}' is an attribute of the interface; move it there", name.text));
            }
            return;
        }
        const bool is_attribute = form == "attribute";
        Words known = is_attribute ? names.attributes : names.children;
        append(known, names.misplaced);
        const std::string fault = fmt::format("<{}> has no {} '{}'", owner, form, name.text);
        if (contains(is_attribute ? names.children : names.attributes, name.text)) {
            diagnostics_.error(name.where, fmt::format("{}; write it as an {}", fault,
                                                       is_attribute ? "element" : "attribute"));
        } else if (const std::string meant = near_miss(name.text, known); !meant.empty()) {
            diagnostics_.error(name.where, fmt::format("{}; did you mean '{}'?", fault, meant));
        } else {
            diagnostics_.warning(name.where, fault + "; it is ignored");
        }
    }

    Diagnostics& diagnostics_;
};

}  // namespace

void check_vocabulary(const Element& component, Diagnostics& diagnostics) {
    Checker(diagnostics).check(component, "component");
}

}  // namespace tutti::tool
