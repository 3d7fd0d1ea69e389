// Pragmas in a source to ir, to a descriptor that says the same, and on through validation.
// Clang is not what is fuzzed, so a rough reading of the text stands in for its outline.

#include <fstream>

#include "front_ends.hpp"
#include "ir/kernels.hpp"
#include "pragma/kernel_annotations.hpp"
#include "xml/reader.hpp"
#include "xml/writer.hpp"

namespace tutti::fuzz {
namespace {

using namespace tool;

using SharedText = std::shared_ptr<const SourceText>;

std::vector<Field> fields_of_any_struct() {
    std::vector<Field> fields;
    for (const auto& [path, type] : {std::pair{"n", "int"},
                                     {"rows", "int"},
                                     {"x", "float*"},
                                     {"values", "double*"},
                                     {"offsets", "int*"},
                                     {"mesh.x", "float*"},
                                     {"cells->name", "char*"}}) {
        fields.push_back({path, type, {}, std::string_view(type).ends_with('*'), {}, {}});
    }
    return fields;
}

/// From a line such as "void f(int n, float* x) {".
std::optional<DeclaredFunction> function_on(std::string_view line, const SharedText& source) {
    const auto last_name = [&](std::string_view text, std::string& before) {
        const std::vector<Token> tokens = tokens_of(text);
        if (tokens.size() < 2 || tokens.back().kind != Token::Kind::name) {
            return Written();
        }
        const std::string_view name = tokens.back().text;
        before = trimmed({text.begin(), name.begin()});
        return Written{std::string(name),
                       {source, static_cast<std::size_t>(name.data() - source->text.data())}};
    };
    const std::size_t open = line.find('(');
    const std::size_t close = line.find(')', open);
    DeclaredFunction function;
    function.name =
        close != std::string::npos ? last_name(line.substr(0, open), function.returns) : Written();
    if (!function.name) {
        return std::nullopt;
    }
    function.is_valid = true;
    function.is_definition = line.find('{') != std::string::npos;
    for (std::size_t start = open + 1; start < close;) {
        const std::size_t end = std::min(line.find(',', start), close);
        DeclaredParameter& parameter = function.parameters.emplace_back();
        parameter.name = last_name(line.substr(start, end - start), parameter.type);
        if (!parameter.name) {
            return std::nullopt;
        }
        parameter.fields =
            parameter.type.starts_with("struct") ? fields_of_any_struct() : std::vector<Field>();
        function.template_types = parameter.type.starts_with("T") ? Words{"T"} : function.template_types;
        start = end + 1;
    }
    return function;
}

Outline outline_of(const SharedText& source, const std::vector<Pragma>& pragmas) {
    constexpr std::size_t most_constants = 8;
    Outline outline{source};
    Constants constants;
    for (const std::string_view line : lines_of(source->text)) {
        if (line.starts_with("#define ")) {
            const std::vector<Token> tokens = tokens_of(line);
            if (tokens.size() > 3 && constants.size() < most_constants && line.size() < 200) {
                constants[std::string(tokens[2].text)] = {tokens[3].text.begin(), tokens.back().text.end()};
            }
        } else if (!line.empty() && is_identifier(line.substr(0, 1))) {
            if (std::optional<DeclaredFunction> function = function_on(line, source)) {
                outline.functions.push_back(std::move(*function));
            }
        }
    }
    for (const Pragma& pragma : pragmas) {
        outline.pragmas[pragma.where.offset] = constants;
    }
    return outline;
}

std::string printed(const std::vector<Pragma>& pragmas) {
    std::string text;
    for (const Pragma& pragma : pragmas) {
        if (!pragma.fault) {
            text += "#pragma tutti";
            for (const auto& [name, content] : pragma.clauses) {
                text += " " + name.text + "(" + content.text + ")";
            }
            text += "\n";
        }
    }
    return text;
}

std::string read_and_printed(const std::string& text) {
    return printed(pragmas_in(std::make_shared<const SourceText>("other.cpp", text)));
}

void check_lines(const std::vector<Pragma>& pragmas, const std::string& text) {
    for (const Pragma& pragma : pragmas) {
        require(text.at(pragma.where.offset) == '#' && pragma.end <= text.size(),
                "a pragma lies in its file");
        require(pragma.fault || !pragma.clauses.empty(), "a pragma has a clause or a fault");
    }
    const std::string clean = printed(pragmas);
    require_same(clean, read_and_printed(clean), "pragmas are printed and parsed alike");
    if (text.find('\r') == std::string::npos) {
        require_same(clean, read_and_printed(replaced(text, "\n", "\r\n")), "line ends make no difference");
    }
}

void check_as_descriptor(Interface interface, const Path& folder) {
    Application alone;
    alone.interfaces = {interface};
    Diagnostics diagnostics;
    validate(alone, {}, diagnostics);
    if (diagnostics.failed()) {
        return;
    }
    interface.declaration.reset();
    const std::string written = descriptor_of(interface, folder);
    const Element root = parse_xml("written.xml", written, diagnostics).value_or(Element());
    const Interface again = read_interface(in_long_form(root.child("interface")), diagnostics);
    require(!diagnostics.failed(), "a descriptor may say what a pragma does", diagnostics.take() + written);
    require_same(written, descriptor_of(again, folder), "a descriptor says the same as its pragma");
}

/// Each variant goes to the interface that it names.
Application application_of(Annotations annotations) {
    Application application;
    application.interfaces = std::move(annotations.interfaces);
    std::map<std::string, Interface*> by_name;
    for (Interface& interface : application.interfaces) {
        by_name[interface.name.text] = &interface;
    }
    for (AnnotatedVariant& annotated : annotations.variants) {
        if (const auto owner = by_name.find(annotated.provides.text); owner != by_name.end()) {
            annotated.variant.code.sources.push_back({annotated.file, {}, true, {}});
            owner->second->variants.push_back(std::move(annotated.variant));
        }
    }
    return application;
}

bool names_a_file_outside(const Pragma& pragma) {
    return std::ranges::any_of(pragma.clauses, [](const Clause& clause) {
        return clause.name.text == "kernels" && leads_outside(clause.content.text);
    });
}

}  // namespace

bool examine(const std::string& text) {
    static const Path folder = fresh_folder();
    const auto source = std::make_shared<const SourceText>("a.cpp", text);
    const std::vector<Pragma> pragmas = pragmas_in(source);
    check_lines(pragmas, text);
    mention_of("f", text);
    if (std::ranges::any_of(pragmas, names_a_file_outside)) {
        return false;
    }
    Diagnostics diagnostics;
    Annotations annotations;
    if (text.find("__kernel") != std::string::npos) {
        std::filesystem::remove(folder / "a.cl");
        std::ofstream(folder / "a.cl", std::ios::binary) << text;
        read_kernel_annotations(folder / "a.cl", annotations, diagnostics);
    } else {
        const Outline outline = outline_of(source, pragmas);
        read_annotations(folder / "a.cpp", pragmas, {&outline, &outline}, annotations, diagnostics);
    }
    check_messages(diagnostics);
    for (const Interface& interface : annotations.interfaces) {
        check_as_descriptor(interface, folder);
    }
    const bool has_any = !annotations.interfaces.empty() || !annotations.variants.empty();
    follow_on(application_of(std::move(annotations)));
    return has_any;
}

}  // namespace tutti::fuzz
