// Descriptors to ir, back to a descriptor, and on through validation.
// An input is one descriptor, and then any others, each under a line "--- NAME".

#include <fstream>

#include "front_ends.hpp"
#include "ir/files.hpp"
#include "xml/element.hpp"
#include "xml/loader.hpp"
#include "xml/writer.hpp"

namespace tutti::fuzz {
namespace {

using namespace tool;

/// More would only time the file system.
constexpr std::size_t most_files = 24;

using Texts = std::vector<std::pair<std::string, std::string>>;

/// Such as "a.c" or "folder/a.xml". Nothing else is written.
bool is_plain_name(const std::string& name) {
    const Path path = name;
    return name.size() < 100 && is_identifier(path.stem().string()) &&
           (!path.has_parent_path() || is_identifier(path.parent_path().string())) &&
           (path.extension() == ".xml" || is_code(path)) && name.find('\0') == std::string::npos;
}

Texts files_in(std::string_view input) {
    Texts files = {{"first.xml", ""}};
    for (const std::string_view line : lines_of(input)) {
        if (line.starts_with("--- ") && files.size() < most_files) {
            files.emplace_back(line.substr(4), "");
        } else {
            files.back().second.append(line).append(line.end() == input.end() ? "" : "\n");
        }
    }
    std::erase_if(files,
                  [](const auto& file) { return !file.first.ends_with(".xml") || file.second.empty(); });
    return files;
}

/// Adds the sources that it names. False if a name leads outside.
bool gather_sources(const Element& element, const Path& folder, std::set<std::string>& sources) {
    Words texts = {element.text};
    for (const Attribute& attribute : element.attributes) {
        texts.push_back(attribute.value.text);
        if (attribute.name == "name" || attribute.name == "source" || attribute.name == "declaredIn") {
            for (const std::string& name : comma_separated(attribute.value.text)) {
                if (sources.size() < most_files && name.find('.') != std::string::npos && is_code(name)) {
                    sources.insert(folder / name);
                }
            }
        }
    }
    return std::ranges::none_of(texts, leads_outside) &&
           std::ranges::all_of(element.children,
                               [&](const Element& child) { return gather_sources(child, folder, sources); });
}

void put(const Path& folder, const std::string& name, const std::string& text) {
    if (is_plain_name(name)) {
        std::filesystem::create_directories((folder / name).parent_path());
        std::ofstream(folder / name, std::ios::binary) << text;
    }
}

void check_round_trip(const Application& application, const Texts& files, const Path& folder) {
    const std::string written = descriptor_of(application, folder);
    for (const auto& [name, content] : files) {
        std::filesystem::remove(folder / name);
    }
    const Path file = folder / "written.again.xml";
    std::ofstream(file, std::ios::binary) << written;
    Diagnostics diagnostics;
    const Application again = load({file}, false, diagnostics);
    require(!diagnostics.failed(), "what is written can be read", diagnostics.take() + written);
    require_same(written, descriptor_of(again, folder), "a descriptor is written and read alike");
}

/// One file can hold it. Some faults are left to validation, and what is so faulty need not be written well.
bool is_sound(Application application) {
    const bool lacks_variants = std::ranges::any_of(
        application.interfaces, [](const Interface& one) { return one.variants.empty(); });
    Diagnostics diagnostics;
    validate(application, {}, diagnostics);
    return !diagnostics.failed() && !lacks_variants &&
           (application.program || !application.interfaces.empty());
}

}  // namespace

bool examine(const std::string& text) {
    const Texts files = files_in(text);
    std::set<std::string> sources;
    for (const auto& [name, content] : files) {
        Diagnostics diagnostics;
        const std::optional<Element> root = parse_xml(name, content, diagnostics);
        require(root.has_value() != diagnostics.failed(), "XML is read or refused");
        check_messages(diagnostics);
        if (!root || !is_plain_name(name) || !gather_sources(*root, Path(name).parent_path(), sources)) {
            return false;
        }
    }
    if (files.empty()) {
        return false;
    }
    const Path folder = fresh_folder();
    for (const std::string& name : sources) {
        put(folder, name, "");
    }
    for (const auto& [name, content] : files) {
        put(folder, name, content);
    }
    Diagnostics diagnostics;
    const Application application = load({folder / files[0].first}, false, diagnostics);
    check_messages(diagnostics);
    follow_on(application);
    if (!diagnostics.failed() && text.size() < (64 << 10) && is_sound(application)) {
        check_round_trip(application, files, folder);
    }
    return !diagnostics.failed();
}

}  // namespace tutti::fuzz
