#include "xml/descriptor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>

#include "xml/reader.hpp"

namespace tutti::tool {
namespace {

using IndexByName = std::map<std::string, std::size_t>;

// No more than it takes to know that it is too large: the file may be a device that never ends.
std::string start_of(const Path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::string bytes;
    std::array<char, 1 << 14> block;
    while (stream && bytes.size() <= most_descriptor_bytes) {
        stream.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    }
    if (!stream.is_open() || stream.bad()) {
        throw std::system_error(errno, std::generic_category(), "cannot read '" + shown(file) + "'");
    }
    return bytes;
}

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
void add_variant(Element variant, std::size_t interfaces_before, const IndexByName& first_named,
                 Descriptor& descriptor) {
    const Written provided = provided_by(variant);
    std::vector<DescribedInterface>& interfaces = descriptor.interfaces;
    DescribedInterface* owner = interfaces_before > 0 ? &interfaces[interfaces_before - 1] : nullptr;
    if (const auto named = first_named.find(provided.text);
        provided && named != first_named.end() &&
        (owner == nullptr || owner->element.attribute("name").text != provided.text)) {
        owner = &interfaces[named->second];
    }
    (owner == nullptr ? descriptor.loose_variants : owner->variants).push_back(std::move(variant));
}

}  // namespace

Written provided_by(const Element& implementation) {
    const std::vector<Element>& provided = implementation.child("providedInterfaces").children;
    return provided.empty() ? Written{} : provided[0].attribute("name");
}

std::optional<Descriptor> read_descriptor(const Path& file, Diagnostics& diagnostics) {
    const std::string text = start_of(file);
    if (file.extension() != ".xml" && (is_program(file) || text.find('<') == std::string::npos)) {
        diagnostics.error({}, fmt::format("'{}' is neither a descriptor nor a source; name .xml files, or "
                                          "headers and sources by their usual suffixes",
                                          shown(file)));
        return std::nullopt;
    }
    std::optional<Element> root = parse_xml(shown(file), text, diagnostics);
    if (!root || !is_within_limits(*root, diagnostics)) {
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
    IndexByName first_named;
    for (const Element& child : descriptor.root.children) {
        if (child.name == "interface") {
            first_named.try_emplace(child.attribute("name").text, descriptor.interfaces.size());
            add_interface(child, descriptor);
        }
    }
    std::size_t interfaces_before = 0;
    for (const Element& child : descriptor.root.children) {
        if (child.name == "interface") {
            ++interfaces_before;
        } else if (child.name == "implementation" && !is_main(child)) {
            add_variant(in_long_form(child), interfaces_before, first_named, descriptor);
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
