// A descriptor as a tree of plain values, without prefixes, padding or comments.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/component.hpp"

namespace tutti::tool {

struct Attribute {
    std::string name;
    Written value;  ///< located at the attribute's name
};

struct Element {
    std::string name;
    Location where;
    std::string text;
    std::vector<Attribute> attributes;
    std::vector<Element> children;

    /// Empty, and located at this element, if there is none.
    Written attribute(std::string_view wanted) const;

    /// The text of the child of that name, or else the attribute.
    Written setting(std::string_view wanted) const;

    /// The first of that name, or else an element with no name and no content.
    const Element& child(std::string_view wanted) const;

    explicit operator bool() const { return !name.empty(); }
};

constexpr std::size_t most_descriptor_bytes = 16 << 20;

/// Returns the root element. `bytes` may be in any encoding that XML can declare and pugixml knows.
std::optional<Element> parse_xml(const std::string& name, std::string bytes, Diagnostics& diagnostics);

/// Reports the first value that is too long, or element that holds too much.
bool is_within_limits(const Element& element, Diagnostics& diagnostics);

/// Reports attributes and elements that are misspelt, unknown, repeated or misplaced.
void check_vocabulary(const Element& component, Diagnostics& diagnostics);

}  // namespace tutti::tool
