#include "clang/signatures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compose/commands.hpp"
#include "ir/extent.hpp"

namespace tutti::tool {
namespace {

using Json = nlohmann::json;

// JSON strings are UTF-8. A path that is not comes out wrong, and its source is left to the compiler.
std::string dumped(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Only flags that can change a declaration are passed on; the rest may mean nothing to Clang.
Words clang_arguments(const Unit& unit, const Toolchain& toolchain, const Path& folder) {
    Words arguments = {"-x",
                       unit.language == Language::c     ? "c"
                       : unit.language == Language::cxx ? "c++"
                                                        : "cuda",
                       "-iquote", folder};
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
    for (const char* option : {"-D", "-U", "-isystem", "-include", "-std=", "-march="}) {
        for (const std::string& value : option_values(unit.flags, option)) {
            arguments.push_back(option + value);
        }
    }
    return arguments;
}

// A make variable in the flags may define macros that Clang has not seen.
bool has_known_flags(const Unit& unit) {
    std::string flags = unit.flags;
    for (const char* usual : {"$(CFLAGS)", "$(CXXFLAGS)", "$(NVCCFLAGS)", "$(LDFLAGS)"}) {
        flags = replaced(flags, usual, "");
    }
    return flags.find_first_of("$`") == std::string::npos;
}

class SignatureChecker {
public:
    SignatureChecker(Plan& plan, const Path& folder, const Files& headers, Diagnostics& diagnostics)
        : plan_(plan), folder_(folder), headers_(headers), diagnostics_(diagnostics) {
        Words texts = {TUTTI_VERSION};
        for (const auto& [name, text] : headers) {
            texts.push_back(text);
        }
        headers_hash_ = hash_of(texts);
    }

    // Returns the answers that were used. The likely unit is parsed first, and others only if that fails.
    Json check(const Path& inspector, Json cache) {
        cache_ = std::move(cache);
        Questions likely;
        for (Entry& entry : plan_.entries) {
            likely[entry.unit].push_back(&entry);
        }
        ask(inspector, likely);
        Questions others;
        for (Entry& entry : plan_.entries) {
            const bool is_settled = findings_.contains(&entry) && findings_[&entry][0].state != "absent";
            for (const std::size_t unit : entry.candidates) {
                if (unit != entry.unit && !is_settled) {
                    others[unit].push_back(&entry);
                }
            }
        }
        ask(inspector, others);
        for (Entry& entry : plan_.entries) {
            judge(entry);
        }
        return std::move(used_);
    }

private:
    using Questions = std::map<std::size_t, std::vector<Entry*>>;

    struct Finding {
        std::size_t unit;
        bool is_proved;
        std::string state;  // defined, declared, absent, or unknown for what is no plain function
        std::string mismatch;
        std::string file;
        std::size_t offset;
        Words defined;
    };

    Json request_for(const Unit& unit, const std::vector<Entry*>& entries) const {
        Json functions = Json::array();
        for (const Entry* entry : entries) {
            Json may_add_const = Json::array();
            for (const Parameter& parameter : entry->parameters) {
                may_add_const.push_back(parameter.access == Access::read);
            }
            functions.push_back({{"name", entry->function.text},
                                 {"parameters", parameter_list(entry->parameters)},
                                 {"may_add_const", may_add_const}});
        }
        return {{"source", unit.source.string()},
                {"arguments", clang_arguments(unit, plan_.toolchain, folder_)},
                {"functions", functions}};
    }

    void ask(const Path& inspector, const Questions& questions) {
        std::map<std::size_t, std::string> keys;
        Words asked;
        Json request = {{"units", Json::array()}, {"headers", Json::object()}};
        for (const auto& [index, entries] : questions) {
            const Json unit = request_for(plan_.units[index], entries);
            Words parts = {headers_hash_, dumped(unit)};
            for (const ProjectFile& file : plan_.units[index].files) {
                parts.push_back(file.text);
            }
            const std::string& key = keys[index] = hash_of(parts);
            if (!cache_.contains(key)) {
                asked.push_back(key);
                request["units"].push_back(unit);
            }
        }
        if (!asked.empty()) {
            for (const auto& [name, text] : headers_) {
                request["headers"][(folder_ / name).string()] = text;
            }
            const Json answers =
                Json::parse(filter_through({inspector}, dumped(request)).value_or(""), nullptr, false);
            if (!answers.is_array() || answers.size() != asked.size()) {
                diagnostics_.note({}, "tutti-clang did not answer, so signatures are left to the compiler");
                return;
            }
            for (std::size_t i = 0; i < asked.size(); ++i) {
                cache_[asked[i]] = answers[i];
            }
        }
        for (const auto& [index, entries] : questions) {
            record(index, entries, used_[keys[index]] = cache_[keys[index]]);
        }
    }

    void record(std::size_t unit, const std::vector<Entry*>& entries, const Json& answer) {
        const bool is_proved = answer.at("is_parsed").get<bool>() && has_known_flags(plan_.units[unit]);
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const Json& function = answer.at("functions").at(i);
            findings_[entries[i]].push_back({unit, is_proved, function.at("state").get<std::string>(),
                                             function.value("mismatch", ""), function.value("file", ""),
                                             function.value("offset", std::size_t{0}),
                                             answer.at("defined").get<Words>()});
        }
    }

    void judge(Entry& entry) {
        const std::vector<Finding>& findings = findings_[&entry];
        for (const char* state : {"defined", "declared", "unknown"}) {
            for (const Finding& finding : findings) {
                if (finding.state == state) {
                    accept(entry, finding);
                    return;
                }
            }
        }
        // A name that the text holds may be hidden from Clang by a macro that only the real compiler defines.
        const bool is_proved =
            !findings.empty() && std::all_of(findings.begin(), findings.end(),
                                             [](const Finding& finding) { return finding.is_proved; });
        if (is_proved && !entry.is_mentioned && !entry.may_be_in_library) {
            const std::string& name = entry.function.text;
            const std::string remedy =
                fmt::format("define 'void {}({})' there", name, parameter_list(entry.parameters));
            diagnostics_.error(
                entry.function.where,
                fmt::format("'{}' defines no function '{}'{}", shown(plan_.units[entry.unit].source), name,
                            suggestion(name, findings[0].defined, remedy)));
        }
    }

    void accept(Entry& entry, const Finding& finding) {
        entry.unit = finding.unit;
        entry.is_mentioned = true;
        if (!finding.is_proved || finding.mismatch.empty()) {
            return;
        }
        const std::string& name = entry.function.text;
        Location where = entry.function.where;
        if (std::filesystem::is_regular_file(finding.file)) {
            where = {std::make_shared<SourceText>(
                         SourceText{shown(settled(finding.file)), read_file(finding.file)}),
                     finding.offset};
        }
        diagnostics_.error(where, fmt::format("'{}' {}; declare it 'void {}({})'", name, finding.mismatch,
                                              name, parameter_list(entry.parameters)));
        diagnostics_.note(entry.interface.where,
                          entry.kind == Entry::Kind::inputs
                              ? "an inputs function takes this interface's ranged parameters"
                              : "its interface is described here");
    }

    Plan& plan_;
    const Path& folder_;
    const Files& headers_;
    Diagnostics& diagnostics_;
    std::string headers_hash_;
    Json cache_;
    Json used_ = Json::object();
    std::map<const Entry*, std::vector<Finding>> findings_;
};

}  // namespace

void check_signatures(Plan& plan, const Path& folder, Files& files, Diagnostics& diagnostics) {
    if (!plan.toolchain.inspector) {
        diagnostics.note({}, "tutti-clang is not installed, so signatures are left to the compiler");
        return;
    }
    const std::string cache_name = in_glue_folder("signatures.cache");
    const Path cache_file = folder / cache_name;
    const std::string stored = std::filesystem::is_regular_file(cache_file) ? read_file(cache_file) : "";
    const Json cache = Json::parse(stored, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    const Json used = SignatureChecker(plan, folder, files, diagnostics)
                          .check(*plan.toolchain.inspector, cache.is_object() ? cache : Json::object());
    files[cache_name] = marked(dumped(used) + "\n");
}

}  // namespace tutti::tool
