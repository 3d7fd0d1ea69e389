#include "xml/element.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <map>
#include <pugixml.hpp>

#include "ir/limits.hpp"

namespace tutti::tool {
namespace {

constexpr int most_depth = 64;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// pugixml would convert by itself, but messages need the converted text to show a line.
std::optional<std::string> as_utf8(std::string bytes) {
    static const std::map<pugi::xml_encoding, const char*> names = {{pugi::encoding_utf16_le, "UTF-16LE"},
                                                                    {pugi::encoding_utf16_be, "UTF-16BE"},
                                                                    {pugi::encoding_utf32_le, "UTF-32LE"},
                                                                    {pugi::encoding_utf32_be, "UTF-32BE"},
                                                                    {pugi::encoding_latin1, "ISO-8859-1"}};
    const auto name = names.find(pugi::xml_document().load_buffer(bytes.data(), bytes.size()).encoding);
    if (name == names.end()) {
        return bytes;
    }
    std::string text(2 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv_t converter = iconv_open("UTF-8", name->second);
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
    return unread == 0 ? std::optional(text) : std::nullopt;
}

std::string without_prefix(std::string_view name) {
    return std::string(name.substr(name.find(':') + 1));
}

std::string on_one_line(std::string_view text) {
    Words lines;
    for (const std::string_view line : lines_of(text)) {
        lines.push_back(trimmed(line));
    }
    return joined(lines, " ");
}

// Parsing in place leaves every name where it stood, so its address gives its location.
class TreeBuilder {
public:
    TreeBuilder(std::shared_ptr<const SourceText> source, Diagnostics& diagnostics)
        : source_(std::move(source)), buffer_(source_->text), diagnostics_(diagnostics) {}

    std::optional<Element> build() {
        const int earlier_errors = diagnostics_.error_count();
        pugi::xml_document document;
        const pugi::xml_parse_result result = document.load_buffer_inplace(
            buffer_.data(), buffer_.size(), pugi::parse_default | pugi::parse_ws_pcdata, pugi::encoding_utf8);
        if (!result) {
            diagnostics_.error({source_, static_cast<std::size_t>(result.offset)},
                               fmt::format("malformed XML: {}; look for a missing tag, quote or '>'",
                                           lower_case(result.description())));
            return std::nullopt;
        }
        const pugi::xml_node root = document.document_element();
        if (root.next_sibling().type() == pugi::node_element) {
            diagnostics_.error(locate(root.next_sibling().name()),
                               "a second root element; give each descriptor a file of its own");
        }
        Element element = convert(root, 0);
        return diagnostics_.error_count() == earlier_errors ? std::optional(std::move(element))
                                                            : std::nullopt;
    }

private:
    Location locate(const char* name) const {
        return {source_, static_cast<std::size_t>(name - buffer_.data())};
    }

    Element convert(pugi::xml_node node, int depth) {
        Element element{without_prefix(node.name()), locate(node.name()), {}, {}, {}};
        if (depth == most_depth) {
            diagnostics_.error(element.where,
                               fmt::format("elements nest more than {} deep; remove some", most_depth));
            return element;
        }
        std::set<std::string> seen;
        for (const pugi::xml_attribute attribute : node.attributes()) {
            const std::string_view whole_name = attribute.name();
            const std::string name = without_prefix(whole_name);
            if (whole_name.starts_with("xml:") || whole_name.starts_with("xmlns") ||
                name == "schemaLocation" || name == "noNamespaceSchemaLocation") {
                continue;
            }
            const Location where = locate(attribute.name());
            if (!seen.insert(name).second) {
                diagnostics_.error(where, fmt::format("attribute '{}' is given twice; remove one", name));
            }
            element.attributes.push_back({name, {on_one_line(attribute.value()), where}});
        }
        for (const pugi::xml_node child : node.children()) {
            if (child.type() == pugi::node_element) {
                element.children.push_back(convert(child, depth + 1));
            } else {
                element.text += child.value();
            }
        }
        element.text = on_one_line(element.text);
        return element;
    }

    std::shared_ptr<const SourceText> source_;
    std::string buffer_;
    Diagnostics& diagnostics_;
};

}  // namespace

Written Element::attribute(std::string_view wanted) const {
    for (const Attribute& candidate : attributes) {
        if (candidate.name == wanted) {
            return candidate.value;
        }
    }
    return {{}, where};
}

Written Element::setting(std::string_view wanted) const {
    const Element& element = child(wanted);
    return element ? Written{element.text, element.where} : attribute(wanted);
}

const Element& Element::child(std::string_view wanted) const {
    static const Element none;
    for (const Element& candidate : children) {
        if (candidate.name == wanted) {
            return candidate;
        }
    }
    return none;
}

bool is_within_limits(const Element& element, Diagnostics& diagnostics) {
    // These are only passed on, or only for people.
    static const Words of_any_length = {"flags", "link", "source", "requires", "description"};
    static const Words of_any_number = {"interface", "implementation", "sourceFile", "requiredInterface"};
    const auto refuse = [&](const Location& where, const std::string& message) {
        diagnostics.error(where, message);
        return false;
    };
    const auto fits = [&](const std::string& name, const std::string& text, const Location& where) {
        return text.size() <= longest_phrase_bytes || contains(of_any_length, name) ||
               refuse(where, fmt::format("'{}' may hold {} KiB at most; shorten it", name,
                                         longest_phrase_bytes >> 10));
    };
    std::map<std::string_view, std::size_t> counts;
    for (const Element& child : element.children) {
        // In a list, every child is an item, whatever its tag.
        const bool is_listed = element.name.ends_with('s');
        const std::string kind = is_listed ? element.name.substr(0, element.name.size() - 1) : child.name;
        if (!contains(of_any_number, kind) &&
            ++counts[is_listed ? std::string_view() : child.name] > most_parameters) {
            return refuse(child.where, fmt::format("<{}> may hold {} <{}> elements at most; remove some",
                                                   element.name, most_parameters, child.name));
        }
        if (child.name != "description" && !is_within_limits(child, diagnostics)) {
            return false;
        }
    }
    return fits(element.name, element.text, element.where) &&
           std::ranges::all_of(element.attributes, [&](const Attribute& attribute) {
               return fits(attribute.name, attribute.value.text, attribute.value.where);
           });
}

std::optional<Element> parse_xml(const std::string& name, std::string bytes, Diagnostics& diagnostics) {
    const auto refuse = [&](std::string_view message) {
        diagnostics.error({std::make_shared<SourceText>(SourceText{name, {}}), 0}, message);
        return std::nullopt;
    };
    if (bytes.size() > most_descriptor_bytes) {
        return refuse(
            fmt::format("a descriptor may hold {} MiB at most; split it", most_descriptor_bytes >> 20));
    }
    std::optional<std::string> text = as_utf8(std::move(bytes));
    if (!text) {
        return refuse("the file is not valid in its own encoding; save it as UTF-8");
    }
    if (text->starts_with(byte_order_mark)) {
        text->erase(0, byte_order_mark.size());
    }
    return TreeBuilder(std::make_shared<SourceText>(SourceText{name, std::move(*text)}), diagnostics).build();
}

}  // namespace tutti::tool
