#include "pragma/outline.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "emit/emit.hpp"
#include "inspect/exchange.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

using Json = nlohmann::json;

// The real headers are made from the answers, and those of an earlier compose may name files that have gone.
Json stand_in_headers(const Plan& plan) {
    const std::string all =
        "#include <tutti/tutti.h>\n"
        "#if __has_include_next(\"components.hpp\")\n#include_next \"components.hpp\"\n#endif\n";
    Json headers = {
        {plan.folder / "components.hpp", all},
        {plan.folder / ("peppher." + plan.options.header_extension),
         "#include <tutti/tutti.h>\n#if __cplusplus >= 201703L\n#include <tutti/peppher.hpp>\n#endif\n"}};
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(plan.folder, absent)) {
        if (entry.path().filename().string().find("_wrapper.") != std::string::npos) {
            headers[entry.path()] = "#include <tutti/tutti.h>\n";
        }
    }
    return headers;
}

DeclaredFunction function_in(const Json& json, const std::shared_ptr<const SourceText>& source) {
    const auto name_of = [&](const Json& named) {
        return Written{named.at("name"), {source, named.at("offset")}};
    };
    DeclaredFunction function{.name = name_of(json),
                              .returns = json.at("returns"),
                              .template_types = json.at("template_types"),
                              .parameters = {},
                              .obstacle = json.at("obstacle"),
                              .interface_obstacle = json.at("interface_obstacle"),
                              .is_definition = json.at("is_definition"),
                              .is_valid = json.at("is_valid"),
                              .has_c_linkage = json.at("has_c_linkage"),
                              .is_noexcept = json.at("is_noexcept")};
    for (const Json& parameter : json.at("parameters")) {
        function.parameters.push_back({name_of(parameter), parameter.at("type"), parameter.at("length"),
                                       parameter.at("obstacle"),
                                       fields_in(parameter.value("fields", Json::array()))});
    }
    return function;
}

Outline outline_in(const Json& answer, const OutlineQuestion& question) {
    Outline outline{question.source, question.unit.language};
    for (const Json& function : answer.at("functions")) {
        outline.functions.push_back(function_in(function, question.source));
    }
    for (const Json& pragma : answer.at("pragmas")) {
        outline.pragmas[pragma.at("offset")] = pragma.at("constants");
    }
    outline.errors = errors_in(answer);
    outline.is_cut_short = answer.at("is_cut_short");
    return outline;
}

}  // namespace

std::vector<Outline> outlines_of(const std::vector<OutlineQuestion>& questions, const Plan& plan,
                                 std::string& cache) {
    Json known = Json::parse(cache, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    known = known.is_object() ? known : Json::object();
    Words keys;
    Words asked;
    Json units = Json::array();
    for (const auto& [source, unit] : questions) {
        const Json question = {{"source", unit.source},
                               {"arguments", clang_arguments(unit, plan.toolchain, plan.folder)}};
        keys.push_back(hash_of({TUTTI_VERSION, dumped(question), source->text, unit.digest}));
        if (!known.contains(keys.back())) {
            asked.push_back(keys.back());
            units.push_back(question);
        }
    }
    if (!asked.empty()) {
        const Json answers = insist_on_clang(
            plan.toolchain, {{"job", "outline"}, {"units", units}, {"headers", stand_in_headers(plan)}});
        for (std::size_t i = 0; i < asked.size(); ++i) {
            known[asked[i]] = answers.at(i);
        }
    }
    std::vector<Outline> outlines;
    Json used = Json::object();
    for (std::size_t i = 0; i < questions.size(); ++i) {
        outlines.push_back(outline_in(known[keys[i]], questions[i]));
        // The header that was missing may be installed by the next time.
        if (!outlines.back().is_cut_short) {
            used[keys[i]] = known[keys[i]];
        }
    }
    cache = marked(dumped(used) + "\n");
    return outlines;
}

Reading reading_of(const std::vector<Outline>& outlines, const SourceText& source) {
    const Outline* as_c = nullptr;
    const Outline* as_cxx = nullptr;
    for (const Outline& outline : outlines) {
        if (outline.source.get() == &source) {
            (outline.language == Language::c ? as_c : as_cxx) = &outline;
        }
    }
    if (as_c == nullptr || as_cxx == nullptr) {
        return {as_c != nullptr ? as_c : as_cxx, as_cxx, as_c != nullptr};
    }
    // What only C++ sees is C++.
    const bool sees_all = as_c->functions.size() >= as_cxx->functions.size() || !as_cxx->errors.empty();
    const bool is_c = as_c->errors.empty() ? sees_all : as_c->errors.size() < as_cxx->errors.size();
    return {is_c ? as_c : as_cxx, !is_c || as_cxx->errors.empty() ? as_cxx : nullptr, is_c};
}

void report_errors(const Outline& outline, Diagnostics& diagnostics) {
    for (const Written& error : outline.errors) {
        diagnostics.error(error.where, fmt::format("{}; Clang must be able to read '{}' by itself, with the "
                                                   "build's flags",
                                                   error.text, outline.source->name));
    }
}

}  // namespace tutti::tool
