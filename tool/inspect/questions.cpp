#include "inspect/questions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compose/commands.hpp"
#include "emit/emit.hpp"
#include "inspect/exchange.hpp"
#include "ir/extent.hpp"
#include "ir/members.hpp"

namespace tutti::tool {
namespace {

using Json = nlohmann::json;

// Code that asks which compiler it has may show Clang other statements than those that will run.
bool depends_on_compiler(const ProjectFile& file) {
    const auto macros = {"__clang",  "__GNUC",       "__CUDA_ARCH__", "__CUDACC_VER",
                         "__NVCC__", "__OPTIMIZE__", "__has_",        "__FAST_MATH__"};
    return std::any_of(macros.begin(), macros.end(),
                       [&](const char* macro) { return file.text.find(macro) != std::string::npos; });
}

// A constraint may rule out the very arguments that would reach a fault. One such as `n >= 64` hardly does.
bool is_limited(const Parameter& parameter, const Variant& variant) {
    return std::any_of(
        variant.constraints.begin(), variant.constraints.end(), [&](const Written& constraint) {
            const std::vector<Token> tokens = tokens_of(constraint.text);
            const bool is_lower_bound =
                text_at(tokens, 1) == ">" && tokens.size() <= 4 && tokens.back().kind == Token::Kind::number;
            return !is_lower_bound && mention_of(parameter.name.text, constraint.text) != Mention::none;
        });
}

}  // namespace

std::string prototype_of(const Entry& entry) {
    const std::string head = entry.template_types.empty()
                                 ? ""
                                 : "template <class " + joined(entry.template_types, ", class ") + "> ";
    return fmt::format("{}{} {}({})", head, entry.returns, entry.function.text,
                       parameter_list(entry.parameters));
}

// A make variable in the flags may define macros that Clang has not seen. So may a flag that it is not given.
bool has_known_flags(const Unit& unit) {
    const auto hides_macro = [](const std::string& word) {
        return word.starts_with('@') || word.starts_with("-imacros") || word.starts_with("--define-macro") ||
               word.find(",-D") != std::string::npos || word.find("=-D") != std::string::npos;
    };
    const auto is_option = [](const std::string& word) { return word.starts_with('-'); };
    if (std::ranges::any_of(shell_words(unit.flags), hides_macro) ||
        std::ranges::any_of(unit.compiler, is_option)) {
        return false;
    }
    std::string flags = unit.flags;
    for (const char* usual : {"$(CFLAGS)", "$(CXXFLAGS)", "$(NVCCFLAGS)", "$(LDFLAGS)"}) {
        flags = replaced(flags, usual, "");
    }
    return flags.find_first_of("$`") == std::string::npos;
}

Questioner::Questioner(const Plan& plan) : plan_(plan) {
    for (const Interface& interface : plan.application.interfaces) {
        for (const Variant& variant : interface.variants) {
            variants_[run_symbol(interface, variant)] = &variant;
            variants_[prepare_symbol(interface, variant)] = &variant;
        }
    }
}

Json Questioner::about(const Entry& entry, bool sees_true_bodies) const {
    const auto found = variants_.find(entry.symbol);
    const Variant* variant = found == variants_.end() ? nullptr : found->second;
    const auto promise_of = [&](const Parameter& parameter) -> Json {
        const bool is_single = parameter.is_plain_operand() && parameter.extents.empty();
        return {{"name", parameter.name.text},
                {"declaration", declaration_of(parameter)},
                {"is_operand", parameter.is_operand()},
                {"is_read_only", parameter.access == Access::read},
                {"is_single", is_single},
                {"is_free", variant != nullptr && !is_limited(parameter, *variant)}};
    };
    Json parameters = Json::array();
    std::ranges::transform(entry.parameters, std::back_inserter(parameters), promise_of);
    Json members = Json::array();
    for (const Parameter& member : entry.members) {
        const auto is_owner = [&](const Parameter& one) {
            return one.name.text == owner_of(member.name.text);
        };
        Json promise = promise_of(member);
        promise["owner"] = std::ranges::find_if(entry.parameters, is_owner) - entry.parameters.begin();
        promise["path"] = path_within(member.name.text);
        members.push_back(promise);
    }
    // An OpenCL variant's pointers are handles, and its kernels are in another language.
    const bool checks_body = sees_true_bodies && variant != nullptr && variant->target != Target::opencl;
    return {{"name", entry.function.text},
            {"returns", entry.returns},
            {"template_types", entry.template_types},
            {"parameters", parameters},
            {"members", members},
            {"checks_body", checks_body},
            {"checks_calls", variant != nullptr}};
}

Json Questioner::about(const Unit& unit, const std::vector<Entry*>& entries) const {
    const bool sees_true_bodies = std::none_of(unit.files.begin(), unit.files.end(), depends_on_compiler);
    Json functions = Json::array();
    std::string prelude;
    Words headers;
    for (const Entry* entry : entries) {
        functions.push_back(about(*entry, sees_true_bodies));
        if (const Path* header = header_needed_by(*entry, unit)) {
            add_once(headers, include_line(*header, unit.source.parent_path()));
        }
        if (std::any_of(entry->parameters.begin(), entry->parameters.end(),
                        [](const Parameter& parameter) { return parameter.container != Container::none; })) {
            prelude = "#include <tutti/peppher.hpp>\n";
        }
    }
    Words own_files;
    for (const ProjectFile& file : unit.files) {
        own_files.push_back(file.path);
    }
    return {{"source", unit.source.string()},
            {"own_files", own_files},
            {"arguments", clang_arguments(unit, plan_.toolchain, plan_.folder)},
            {"text", unit.is_edited ? unit.files[0].text : ""},
            {"prelude", prelude + joined(headers, "")},
            {"functions", functions}};
}

}  // namespace tutti::tool
