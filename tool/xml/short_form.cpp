// The short form is spelt out here, so that the readers know only the long one.

#include <algorithm>
#include <iterator>

#include "ir/tokens.hpp"
#include "xml/reader.hpp"

namespace tutti::tool {
namespace {

Element element_with(const std::string& name, const std::string& attribute, const Written& value) {
    return {name, value.where, {}, {{attribute, value}}, {}};
}

Element& child_or_new(Element& parent, const std::string& name) {
    const auto found = std::find_if(parent.children.begin(), parent.children.end(),
                                    [&](const Element& child) { return child.name == name; });
    return found != parent.children.end()
               ? *found
               : parent.children.emplace_back(Element{name, parent.where, {}, {}, {}});
}

void move_into_wrapper(Element& owner, const std::string& item, const std::string& wrapper) {
    const auto is_item = [&](const Element& child) { return child.name == item; };
    std::vector<Element> items;
    std::copy_if(owner.children.begin(), owner.children.end(), std::back_inserter(items), is_item);
    std::erase_if(owner.children, is_item);
    if (!items.empty()) {
        std::ranges::move(items, std::back_inserter(child_or_new(owner, wrapper).children));
    }
}

Written take(Element& element, std::string_view name) {
    Written value = element.attribute(name);
    std::erase_if(element.attributes, [&](const Attribute& attribute) { return attribute.name == name; });
    return value;
}

Element& compiler_in(Element& source_file) {
    return child_or_new(child_or_new(source_file, "compilation"), "compiler");
}

void add_default(Element& source_file, const std::string& setting, const Written& value) {
    if (!value) {
        return;
    }
    Element& compiler = compiler_in(source_file);
    if (!compiler.child(setting) && !compiler.attribute(setting)) {
        take(compiler, setting);
        compiler.attributes.push_back({setting, value});
    }
}

void spell_out_sources(Element& owner) {
    for (const Written& name : items_of(take(owner, "source"))) {
        owner.children.push_back(element_with("sourceFile", "name", name));
    }
    move_into_wrapper(owner, "sourceFile", "sourceFiles");
    const Written compiler = take(owner, "compiler");
    const Written flags = take(owner, "flags");
    std::vector<Element>& files = child_or_new(owner, "sourceFiles").children;
    for (Element& file : files) {
        move_into_wrapper(file, "compiler", "compilation");
        add_default(file, "flags", take(file, "flags"));
        const Path name = file.attribute("name").text;
        if (is_compilable(name) || is_fortran(name)) {
            add_default(file, "name", compiler);
        }
        // A template may be written in a header.
        if (is_compilable(name) || is_fortran(name) || is_header(name)) {
            add_default(file, "flags", flags);
        }
    }
    const Written link_flags = take(owner, "link");
    const Written output = take(owner, "output");
    if (link_flags || output) {
        Element& step = files.emplace_back(Element{"sourceFile", owner.where, {}, {}, {}});
        compiler_in(step).attributes = {
            {"type", {"link", owner.where}}, {"flags", link_flags}, {"output", output}};
    }
}

Written target_by_suffix(const Written& sources) {
    std::string target = sources ? "cpu" : "";
    for (const Written& name : items_of(sources)) {
        target = name.text.ends_with(".cu") ? "cuda" : name.text.ends_with(".cl") ? "opencl" : target;
    }
    return {target, sources.where};
}

}  // namespace

Element in_long_form(Element element) {
    const Written stated = take(element, "target");
    const Written target = stated ? stated : target_by_suffix(element.attribute("source"));
    if (target && !element.child("targetPlatform").attribute("name")) {
        child_or_new(element, "targetPlatform").attributes.push_back({"name", target});
    }
    if (const Written condition = take(element, "when")) {
        element.children.push_back(element_with("constraint", "expr", condition));
    }
    for (const Written& name : items_of(take(element, "requires"))) {
        element.children.push_back(element_with("requiredInterface", "name", name));
    }
    for (const std::string item : {"parameter", "constraint", "parameterConstraint", "tunable",
                                   "requiredInterface", "providedInterface"}) {
        move_into_wrapper(element, item, item + "s");
    }
    spell_out_sources(element);
    return element;
}

}  // namespace tutti::tool
