#include "xml/descriptor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "xml/reader.hpp"

namespace tutti::tool {
namespace {

bool is_main(const Element& implementation) {
    if (const Written provided = provided_by(in_long_form(implementation))) {
        return lower_case(provided.text) == "main";
    }
    const Written name = implementation.attribute("name");
    return lower_case(name.text) == "main" || implementation.attribute("output") ||
           (implementation.child("requiredInterfaces") && !implementation.child("targetPlatform") &&
            !implementation.attribute("target") && !implementation.attribute("source"));
}

void add_interface(const Element& element, Descriptor& descriptor) {
    DescribedInterface& interface = descriptor.interfaces.emplace_back(in_long_form(element));
    for (const Element& child : element.children) {
        if (child.name == "implementation") {
            interface.variants.push_back(in_long_form(child));
        }
    }
}

// It belongs to the interface that it names, or else to the one that it follows.
void add_variant(Element variant, std::size_t interfaces_before, Descriptor& descriptor) {
    const Written provided = provided_by(variant);
    std::vector<DescribedInterface>& interfaces = descriptor.interfaces;
    const auto is_named = [&](const DescribedInterface& interface) {
        return interface.element.attribute("name").text == provided.text;
    };
    auto owner = interfaces_before > 0
                     ? interfaces.begin() + static_cast<std::ptrdiff_t>(interfaces_before - 1)
                     : interfaces.end();
    if (provided && (owner == interfaces.end() || !is_named(*owner))) {
        const auto named = std::find_if(interfaces.begin(), interfaces.end(), is_named);
        owner = named == interfaces.end() ? owner : named;
    }
    (owner == interfaces.end() ? descriptor.loose_variants : owner->variants).push_back(std::move(variant));
}

}  // namespace

Written provided_by(const Element& implementation) {
    const std::vector<Element>& provided = implementation.child("providedInterfaces").children;
    return provided.empty() ? Written{} : provided[0].attribute("name");
}

std::optional<Descriptor> read_descriptor(const Path& file, Diagnostics& diagnostics) {
    std::optional<Element> root = parse_xml(shown(file), read_file(file), diagnostics);
    if (!root) {
        return std::nullopt;
    }
    if (root->name != "component") {
        diagnostics.error(root->where, fmt::format("a descriptor's root is <component>, not <{}>; rename "
                                                   "the element, or move the file away",
                                                   root->name));
        return std::nullopt;
    }
    if (!root->child("interface") && !root->child("implementation")) {
        check_vocabulary(*root, diagnostics);
        diagnostics.error(root->where,
                          "the descriptor describes nothing; add an <interface> or an <implementation>");
        return std::nullopt;
    }
    Descriptor descriptor{file, std::move(*root), {}, {}, {}};
    for (const Element& child : descriptor.root.children) {
        if (child.name == "interface") {
            add_interface(child, descriptor);
        }
    }
    std::size_t interfaces_before = 0;
    for (const Element& child : descriptor.root.children) {
        if (child.name == "interface") {
            ++interfaces_before;
        } else if (child.name == "implementation" && !is_main(child)) {
            add_variant(in_long_form(child), interfaces_before, descriptor);
        } else if (child.name == "implementation" && !descriptor.program) {
            descriptor.program = in_long_form(child);
        } else if (child.name == "implementation") {
            diagnostics.error(child.where, "a second program; give each a file of its own");
            diagnostics.note(descriptor.program.where, "the first is here");
        }
    }
    return descriptor;
}

std::vector<Path> descriptors_in(const Path& folder) {
    std::vector<Path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const Path& file = entry.path();
        if (file.extension() == ".xml" && file.stem().string().find('.') == std::string::npos &&
            entry.is_regular_file()) {
            files.push_back(file);
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

}  // namespace tutti::tool
