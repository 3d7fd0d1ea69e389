#include "inspect/exchange.hpp"

#include <nlohmann/json.hpp>

#include "compose/commands.hpp"
#include "ir/files.hpp"

namespace tutti::tool {

using Json = nlohmann::json;

std::string dumped(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Words clang_arguments(const Unit& unit, const Toolchain& toolchain, const Path& folder) {
    const std::string role = is_header(unit.source) ? "-header" : "";
    Words arguments = {"-x",
                       unit.language == Language::c     ? "c" + role
                       : unit.language == Language::cxx ? "c++" + role
                                                        : "cuda",
                       "-iquote", folder, "-fno-spell-checking"};
    if (unit.language == Language::cuda && toolchain.cuda_toolkit) {
        append(arguments,
               {"--cuda-host-only", "-nocudalib", "--cuda-path=" + toolchain.cuda_toolkit->string(),
                "-isystem", *toolchain.cuda_toolkit / "include/cccl"});
    }
    if (unit.needs_openmp || enables_openmp(unit.flags)) {
        arguments.emplace_back("-D_OPENMP=201511");
    }
    append(arguments, toolchain.compile_flags);
    for (const std::string& include_folder : unit.include_folders) {
        arguments.push_back("-I" + include_folder);
    }
    for (const std::string& include_folder : mpi_include_folders(unit.compiler)) {
        arguments.push_back("-isystem" + include_folder);
    }
    for (const char* option : {"-D", "-U", "-isystem", "-idirafter", "-include", "-std="}) {
        for (const std::string& value : option_values(unit.flags, option)) {
            arguments.push_back(option + value);
        }
    }
    // Such as -mavx2, which defines a macro. nvcc has options of its own that begin so.
    const std::string machine = is_nvcc(unit.compiler) ? "-march=" : "-m";
    for (const std::string& value : option_values(unit.flags, machine)) {
        arguments.push_back(machine + value);
    }
    return arguments;
}

Json ask_clang(const Path& inspector, const Json& request) {
    const Json answers =
        Json::parse(filter_through({inspector}, dumped(request)).value_or(""), nullptr, false);
    return answers.is_array() && answers.size() == request.at("units").size() ? answers : Json();
}

Json insist_on_clang(const Toolchain& toolchain, const Json& request) {
    if (!toolchain.inspector) {
        throw std::runtime_error(
            "reading C or C++ needs tutti-clang, which is not installed; build Tutti with Clang 19, or bring "
            "descriptors from 'tutti describe' on a machine that has it");
    }
    Json answers = ask_clang(*toolchain.inspector, request);
    if (answers.is_null()) {
        throw std::runtime_error("tutti-clang did not answer; check that '" + toolchain.inspector->string() +
                                 "' runs");
    }
    return answers;
}

Location place_in(const Json& located) {
    const std::string file = located.value("file", "");
    if (!std::filesystem::is_regular_file(file)) {
        return {};
    }
    return {std::make_shared<SourceText>(SourceText{shown(settled(file)), read_file(file)}),
            located.value("offset", std::size_t{0})};
}

std::vector<Field> fields_in(const Json& list) {
    std::map<std::string, Location> files;
    std::vector<Field> fields;
    for (const Json& field : list) {
        const auto [file, is_new] = files.try_emplace(field.value("file", ""));
        file->second = is_new ? place_in(field) : file->second;
        fields.push_back({field.at("path"),
                          field.value("type", ""),
                          {file->second.source, field.value("offset", std::size_t{0})},
                          field.at("holds_address"),
                          field.at("obstacle"),
                          field.value("operand_obstacle", ""),
                          field.value("is_flexible", false),
                          field.value("/reals/paths"_json_pointer, Words()),
                          field.value("/reals/count"_json_pointer, std::size_t{0})});
    }
    return fields;
}

std::vector<Written> errors_in(const Json& answer) {
    std::vector<Written> errors;
    for (const Json& error : answer.at("errors")) {
        errors.push_back({error.at("message"), place_in(error)});
    }
    return errors;
}

}  // namespace tutti::tool
