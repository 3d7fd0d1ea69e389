// A function that a program had before Tutti may keep its name and be a variant too. The name then goes to
// the wrapper, and the source is compiled from a copy in which the definition has another.

#include <fmt/core.h>

#include <algorithm>

#include "compose/plan.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

// Counted from the end, since `text` has lost any byte order mark.
bool is_at(const Token& token, const std::string& text, const Location& where) {
    const std::string& whole = where.source->text;
    return where.offset + text.size() ==
           whole.size() + static_cast<std::size_t>(token.text.data() - text.data());
}

// The definition's head stays, as a declaration for the calls after it. No line moves.
std::string renamed(const std::string& text, const Renaming& renaming, const std::string& returns) {
    const std::vector<Token> tokens = tokens_of(text);
    const std::string name = unqualified(renaming.function.text);
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].text == name && body_after(tokens, i) > 0) {
            places.push_back(i);
        }
    }
    if (places.size() > 1 && is_in_code(renaming.function.where)) {
        std::erase_if(places,
                      [&](std::size_t i) { return !is_at(tokens[i], text, renaming.function.where); });
    }
    if (places.size() != 1 || text_at(tokens, places[0] - 1) == "::") {
        throw SyntaxError(
            fmt::format("'{}' can keep its interface's name only if it is defined once, as '{}(...) {{'; "
                        "rename it '{}'",
                        renaming.function.text, name, renaming.replacement));
    }
    const std::size_t body = body_after(tokens, places[0]);
    std::string head = fmt::format("; __attribute__((unused)) static {} {}", returns, renaming.replacement);
    for (std::size_t i = places[0] + 1; i < body; ++i) {
        head.append(tokens[i].text.begin() == tokens[i - 1].text.end() ? "" : " ").append(tokens[i].text);
    }
    return std::string(text).insert(static_cast<std::size_t>(tokens[body].text.data() - text.data()),
                                    head + " ");
}

struct Edit {
    const Renaming* renaming;
    std::string returns;
};

}  // namespace

void rename_originals(Interface& interface, Diagnostics& diagnostics) {
    for (Variant& variant : interface.variants) {
        const std::vector<Source>& sources = variant.code.sources;
        if (!interface.declaration || variant.name.text != interface.name.text || sources.empty()) {
            continue;
        }
        const std::string suffix = "_" + name_of(variant.target);
        if (interface.is_template() || !is_compilable(sources[0].file)) {
            diagnostics.error(
                variant.name.where,
                fmt::format("a variant that is a template, or in a header, cannot have its interface's "
                            "name; declare the interface apart, and rename this '{}'",
                            unqualified(variant.name.text) + suffix));
        }
        interface.declaration->renamings.push_back(
            {sources[0].file, variant.name, unqualified(variant.name.text) + suffix});
        variant.name.text += suffix;
    }
}

void apply_renamings(Plan& plan, Diagnostics& diagnostics) {
    std::multimap<Path, Edit> by_file;
    for (const Interface& interface : plan.application.interfaces) {
        if (const std::optional<Declaration>& declared = interface.declaration) {
            for (const Renaming& renaming : declared->renamings) {
                by_file.emplace(renaming.file, Edit{&renaming, interface.return_type()});
            }
        }
    }
    for (Unit& unit : plan.units) {
        std::vector<Edit> edits;
        for (auto [one, end] = by_file.equal_range(unit.source); one != end; ++one) {
            edits.push_back(one->second);
        }
        // A place is told by its distance from the end, which an edit before it leaves as it was.
        std::ranges::sort(edits, {}, [](const Edit& edit) { return edit.renaming->function.where.offset; });
        for (const Edit& edit : edits) {
            try {
                unit.files[0].text = renamed(unit.files[0].text, *edit.renaming, edit.returns);
                unit.mentions[edit.renaming->replacement] = Mention::defined;
                unit.is_edited = true;
            } catch (const SyntaxError& error) {
                diagnostics.error(edit.renaming->function.where, error.what());
            }
        }
    }
}

}  // namespace tutti::tool
