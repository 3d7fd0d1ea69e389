// Built-in models, and the platform's description, as the text of their files.

#include <fmt/core.h>

#include "emit/emit.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view text_array = R"(
static const char* const tutti_model_text_@number@[] = {
    @pieces@,
    NULL,
};
)";

constexpr std::string_view registration = R"(
/* Built-in models */
@texts@
static const tutti_models tutti_built_in_models[] = {
    @rows@,
};

__attribute__((constructor(101))) static void tutti_register_built_in_models(void) {
    tutti_register_models(tutti_built_in_models, @count@);
}
)";

constexpr std::string_view platform_registration = R"(
/* The platform that this was composed for */
static const char* const tutti_platform_text[] = {
    @pieces@,
    NULL,
};

__attribute__((constructor(101))) static void tutti_register_built_in_platform(void) {
    tutti_register_platform(tutti_platform_text);
}
)";

constexpr std::size_t bytes_per_line = 80;
/// C99 promises strings of 4095 characters.
constexpr std::size_t bytes_per_piece = 50 * bytes_per_line;

std::string pieces_of(std::string_view text) {
    std::string code;
    for (std::size_t start = 0; start < text.size(); start += bytes_per_line) {
        code += start == 0 ? "" : start % bytes_per_piece == 0 ? ",\n\n    " : "\n    ";
        code += c_string(text.substr(start, bytes_per_line));
    }
    return code;
}

}  // namespace

std::string platform_table(const Plan& plan) {
    return plan.built_in_platform.empty()
               ? ""
               : fill(platform_registration, {{"pieces", pieces_of(plan.built_in_platform)}});
}

std::string models_table(const Plan& plan) {
    std::string texts;
    Words rows;
    for (const BuiltIn& file : plan.built_in) {
        const std::string number = std::to_string(rows.size());
        texts += fill(text_array, {{"number", number}, {"pieces", pieces_of(file.text)}});
        rows.push_back(fmt::format("{{{}, {}, {}, tutti_model_text_{}}}", c_string(file.interface),
                                   c_string(file.variant), c_string(file.fingerprint), number));
    }
    return rows.empty() ? ""
                        : fill(registration, {{"texts", texts},
                                              {"rows", joined(rows, ",\n    ")},
                                              {"count", std::to_string(rows.size())}});
}

}  // namespace tutti::tool
