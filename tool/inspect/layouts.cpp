#include "inspect/layouts.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "inspect/exchange.hpp"

namespace tutti::tool {
namespace {

using Json = nlohmann::json;
using Kind = Layout::Kind;

Layout unknown(const std::string& obstacle) {
    return {.obstacle = obstacle};
}

Layout layout_in(const Json& json) {
    static const std::map<std::string, Kind> kinds = {
        {"unknown", Kind::unknown},     {"nothing", Kind::nothing}, {"integer", Kind::integer},
        {"real", Kind::real},           {"complex", Kind::complex}, {"logical", Kind::logical},
        {"character", Kind::character}, {"pointer", Kind::pointer}, {"record", Kind::record}};
    Layout layout{kinds.at(json.at("kind")), json.value("bytes", std::size_t{0}),
                  json.value("is_signed", false), json.value("obstacle", ""), json.value("name", "")};
    for (const Json& member : json.value("members", Json::array())) {
        Layout& added = layout.members.emplace_back(layout_in(member.at("layout")));
        member.at("name").get_to(added.member_name);
        member.at("lengths").get_to(added.lengths);
    }
    return layout;
}

// Taking its size makes Clang instantiate a class template.
std::string probe_of(const TypeQuestion& question, std::size_t number) {
    return in_scope_of(question.interface->name.text,
                       fmt::format("typedef {0} tutti_type_{1};\n"
                                   "enum {{ tutti_size_{1} = sizeof(tutti_type_{1}) }};\n",
                                   question.type, number));
}

}  // namespace

Layout layout_by_spelling(const std::string& type) {
    static const std::map<std::string, Layout> named = {{"void", {Kind::nothing}},
                                                        {"bool", {Kind::logical, sizeof(bool)}},
                                                        {"_Bool", {Kind::logical, sizeof(bool)}},
                                                        {"char", {Kind::character, 1}},
                                                        {"float", {Kind::real, sizeof(float)}},
                                                        {"double", {Kind::real, sizeof(double)}},
                                                        {"long double", {Kind::real, sizeof(long double)}}};
    if (const auto found = named.find(type); found != named.end()) {
        return found->second;
    }
    for (const auto& [name, part] : named) {
        if (part.kind == Kind::real &&
            contains({name + " _Complex", "_Complex " + name, "std::complex<" + name + ">"}, type)) {
            return {Kind::complex, 2 * part.bytes};
        }
    }
    if (type.ends_with('*') && layout_by_spelling(parse_type(type).base).kind != Kind::unknown) {
        return {Kind::pointer, sizeof(void*)};
    }
    const IntegerWidth width = integer_width(type);
    return width.bits > 0 ? Layout{Kind::integer, static_cast<std::size_t>(width.bits / 8), width.is_signed}
                          : unknown("is declared out of Tutti's sight; name its header in declaredIn");
}

std::string element_of(const Parameter& parameter) {
    const Type& type = parameter.type;
    return parameter.is_operand() && !type.is_pointer ? fmt::format("__typeof__(*({})0)", type.base)
                                                      : type.base;
}

std::vector<Layout> layouts_of(const std::vector<TypeQuestion>& questions, Plan& plan, const Files& headers) {
    std::vector<Layout> layouts;
    std::map<std::size_t, std::vector<std::size_t>> by_unit;
    for (const TypeQuestion& question : questions) {
        const std::optional<Declaration>& declared = question.interface->declaration;
        layouts.push_back(layout_by_spelling(question.type));
        if (layouts.back().kind == Kind::unknown && declared && !declared->code.sources.empty()) {
            layouts.back() =
                unknown("can be read only by tutti-clang, which is missing; use a built-in type");
            by_unit[declared->code.sources[0].unit].push_back(layouts.size() - 1);
        }
    }
    if (by_unit.empty() || !plan.toolchain.inspector) {
        return layouts;
    }
    Json request = {{"job", "layouts"}, {"units", Json::array()}, {"headers", Json::object()}};
    for (const auto& [name, text] : headers) {
        request["headers"][(plan.folder / name).string()] = text;
    }
    for (const auto& [index, numbers] : by_unit) {
        const Unit& unit = plan.units[index];
        std::string text = unit.files[0].text + "\n\n";
        for (const std::size_t number : numbers) {
            text += probe_of(questions[number], number);
        }
        request["units"].push_back({{"source", unit.source.string()},
                                    {"arguments", clang_arguments(unit, plan.toolchain, plan.folder)},
                                    {"text", text}});
        for (const ProjectFile& file : unit.files) {
            plan.inputs.insert(file.path);
        }
    }
    const Json answers = insist_on_clang(plan.toolchain, request);
    auto answer = answers.begin();
    for (const auto& [index, numbers] : by_unit) {
        const Json& types = (answer++)->at("types");
        for (const std::size_t number : numbers) {
            const auto found = types.find(fmt::format("tutti_type_{}", number));
            layouts[number] = found != types.end()
                                  ? layout_in(*found)
                                  : unknown("is in a file that Clang cannot read; move it to a plain header");
        }
    }
    return layouts;
}

std::string size_check(const std::string& type, const Layout& layout, Language language) {
    if (layout_by_spelling(type).kind != Kind::unknown || layout.bytes == 0) {
        return {};
    }
    return fmt::format("{}(sizeof({}) == {},\n    {});\n",
                       language == Language::c ? "__extension__ _Static_assert" : "static_assert", type,
                       layout.bytes,
                       c_string("tutti compose saw another " + type + "; give it the compiler's flags"));
}

}  // namespace tutti::tool
