#include "inspect/signatures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "inspect/exchange.hpp"
#include "inspect/included.hpp"
#include "inspect/questions.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

using Json = nlohmann::json;

// Only such a unit is parsed again when some interface changes.
bool may_include_generated_header(const Unit& unit) {
    return unit.flags.find("-include") != std::string::npos ||
           std::any_of(unit.files.begin(), unit.files.end(), [](const ProjectFile& file) {
               const auto has = [&](const char* name) { return file.text.find(name) != std::string::npos; };
               return has("peppher.") || has("components.hpp") || has("_wrapper.");
           });
}

class SignatureChecker {
public:
    SignatureChecker(Plan& plan, const Files& headers, Diagnostics& diagnostics)
        : plan_(plan),
          headers_(headers),
          diagnostics_(diagnostics),
          questioner_(plan),
          templates_(included_templates(plan)) {
        Words texts;
        for (const auto& [name, text] : headers) {
            texts.push_back(text);
        }
        headers_hash_ = hash_of(texts);
    }

    // Returns the answers that were used. The likely unit is parsed first, and others only if that fails.
    Json check(const Path& inspector, Json cache) {
        cache_ = std::move(cache);
        std::vector<Entry*> entries;
        Questions likely;
        for (std::vector<Entry>* list : {&plan_.entries, &templates_.entries}) {
            for (Entry& entry : *list) {
                entries.push_back(&entry);
                likely[entry.unit].push_back(&entry);
            }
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
        for (Interface& interface : plan_.application.interfaces) {
            interfaces_.emplace(interface.name.text, &interface);
        }
        for (Entry* entry : entries) {
            judge(*entry);
        }
        return std::move(used_);
    }

private:
    using Questions = std::map<std::size_t, std::vector<Entry*>>;

    struct Finding {
        std::size_t unit;
        bool is_proved;
        std::string state;  // defined, declared, absent, or unknown for what is no plain function
        const Json* function;
        const Json* defined;
    };

    const Unit& unit_at(std::size_t index) const {
        return index < plan_.units.size() ? plan_.units[index] : templates_.units[index - plan_.units.size()];
    }

    void ask(const Path& inspector, const Questions& questions) {
        std::map<std::size_t, std::string> keys;
        Words asked;
        Json request = {{"job", "signatures"}, {"units", Json::array()}, {"headers", Json::object()}};
        for (const auto& [index, entries] : questions) {
            const Json unit = questioner_.about(unit_at(index), entries);
            const std::string& key = keys[index] =
                hash_of({TUTTI_VERSION, dumped(unit), unit_at(index).digest,
                         may_include_generated_header(unit_at(index)) ? headers_hash_ : ""});
            if (!cache_.contains(key)) {
                asked.push_back(key);
                request["units"].push_back(unit);
            }
        }
        if (!asked.empty()) {
            for (const auto& [name, text] : headers_) {
                request["headers"][(plan_.folder / name).string()] = text;
            }
            const Json answers = ask_clang(inspector, request);
            if (answers.is_null()) {
                diagnostics_.note({}, "tutti-clang did not answer, so signatures are left to the compiler");
                return;
            }
            for (std::size_t i = 0; i < asked.size(); ++i) {
                cache_[asked[i]] = answers[i];
            }
        }
        for (const auto& [index, entries] : questions) {
            used_[keys[index]] = cache_[keys[index]];
            record(index, entries, cache_[keys[index]]);
            check_copy(unit_at(index), entries, cache_[keys[index]]);
        }
    }

    void record(std::size_t unit, const std::vector<Entry*>& entries, const Json& answer) {
        const bool is_proved = answer.at("is_parsed").get<bool>() && has_known_flags(unit_at(unit));
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const Json& function = answer.at("functions").at(i);
            findings_[entries[i]].push_back(
                {unit, is_proved, function.at("state").get<std::string>(), &function, &answer.at("defined")});
        }
    }

    // What the rest of the program set in one copy of a tuned source, the others would not see.
    void check_copy(const Unit& unit, const std::vector<Entry*>& entries, const Json& answer) {
        const auto is_used_elsewhere = [&](const std::string& name) {
            return name == "main" || std::ranges::any_of(plan_.units, [&](const Unit& other) {
                       return other.source != unit.source && !is_header(other.source) &&
                              mention_in(other, name) != Mention::none;
                   });
        };
        const auto lets_others_in = [&](const std::string& function) {
            const auto is_entry = [&](const Entry* entry) {
                return unqualified(entry->function.text) == function ||
                       unqualified(entry->interface.text) == function;
            };
            // A library's callers are out of sight.
            return std::ranges::none_of(entries, is_entry) &&
                   (plan_.options.library || is_used_elsewhere(function));
        };
        for (const Json& variable :
             unit.symbol_suffix.empty() ? Json::array() : answer.value("variables", Json::array())) {
            const std::string name = variable.at("name");
            if ((variable.at("is_external").get<bool>() &&
                 (plan_.options.library || is_used_elsewhere(name))) ||
                std::ranges::any_of(answer.at("external_functions").get<Words>(), lets_others_in)) {
                return diagnostics_.error(
                    place_of(variable, *entries[0]),
                    fmt::format(
                        "each tuned copy of this file would have its own '{}', of which other code reaches "
                        "only one; define it in another file, or make static all that is no variant",
                        name));
            }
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
            const std::string remedy = fmt::format("define '{}' there", prototype_of(entry));
            diagnostics_.error(
                entry.function.where,
                fmt::format("'{}' defines no function '{}'{}", shown(unit_at(entry.unit).source), name,
                            suggestion(name, findings[0].defined->get<Words>(), remedy)));
        }
    }

    void accept(Entry& entry, const Finding& finding) {
        entry.unit = finding.unit;
        entry.is_mentioned = true;
        entry.function.text = finding.function->value("name", entry.function.text);
        if (entry.kind != Entry::Kind::inputs) {
            Interface& interface = *interfaces_.at(entry.interface.text);
            take_fields(interface, finding);
            take_global_write(interface, finding.function->value("global_write", Json::array()), entry);
        }
        if (!finding.is_proved) {
            return;
        }
        if (const std::string mismatch = finding.function->value("mismatch", ""); !mismatch.empty()) {
            diagnostics_.error(
                place_of(*finding.function, entry),
                fmt::format("'{}' {}; declare it '{}'", entry.function.text, mismatch, prototype_of(entry)));
            diagnostics_.note(entry.interface.where,
                              entry.kind == Entry::Kind::inputs
                                  ? "an inputs function takes this interface's ranged parameters"
                                  : "its interface is described here");
        }
        for (const Json& misuse : finding.function->value("misuses", Json::array())) {
            report(misuse, entry);
        }
        report_mpi(finding.function->value("mpi_calls", Json::array()), entry);
    }

    // A descriptor gives only the names of types.
    static void take_fields(Interface& interface, const Finding& finding) {
        const Json lists = finding.function->value("fields", Json::array());
        for (std::size_t i = 0; i < lists.size(); ++i) {
            if (Parameter& parameter = interface.parameters[i];
                parameter.fields.empty() || (parameter.has_doubtful_fields && finding.is_proved)) {
                parameter.fields = fields_in(lists[i]);
                parameter.has_doubtful_fields = !finding.is_proved;
            }
        }
    }

    // A trial of the variant would change the program's own data. Those of devices keep only their own state.
    void take_global_write(Interface& interface, const Json& way, const Entry& entry) {
        const auto runs_on_host = [&](const Variant& variant) {
            return (variant.target == Target::cpu || variant.target == Target::openmp) &&
                   run_symbol(interface, variant) == entry.symbol;
        };
        if (!way.empty() && std::ranges::any_of(interface.variants, runs_on_host) &&
            !std::exchange(interface.is_blocking, true)) {
            diagnostics_.warning(
                place_of(way.back(), entry),
                fmt::format("'{}' may write the global '{}', so calls of '{}' block, and train and verify "
                            "pass over them; make that a parameter",
                            entry.function.text, way.back().at("callee").get<std::string>(),
                            entry.interface.text));
            note_calls(way, entry);
        }
    }

    void report_mpi(const Json& way, const Entry& entry) {
        if (!way.empty()) {
            diagnostics_.error(
                place_of(way.back(), entry),
                fmt::format("'{}' calls {}, but ranks may choose different variants and run them on other "
                            "threads, and training repeats them; make the MPI call in the caller of '{}'",
                            entry.function.text, way.back().at("callee").get<std::string>(),
                            entry.interface.text));
            note_calls(way, entry);
        }
    }

    void note_calls(const Json& way, const Entry& entry) {
        for (auto call = std::next(way.rbegin()); call != way.rend(); ++call) {
            diagnostics_.note(place_of(*call, entry), fmt::format("it gets there through this call of '{}'",
                                                                  call->at("callee").get<std::string>()));
        }
    }

    void report(const Json& misuse, const Entry& entry) {
        const std::size_t index = misuse.at("parameter");
        const Parameter& parameter = index < entry.parameters.size()
                                         ? entry.parameters[index]
                                         : entry.members.at(index - entry.parameters.size());
        const std::string& name = parameter.name.text;
        const bool is_write = misuse.at("is_write").get<bool>();
        const bool has_pragma = is_in_code(entry.interface.where);
        const std::string fault =
            is_write
                ? "writes to '{0}', which is described as read; " +
                      std::string(has_pragma ? "move it to inout(...)" : "give it accessMode=\"readwrite\"") +
                      ", or write to a copy"
                : "indexes '{0}', which has no extent and so is one element; " +
                      std::string(has_pragma ? "give it one, as in {0}[n]" : "give it numElements");
        diagnostics_.error(place_of(misuse, entry), fmt::format("'{}' {}", entry.function.text,
                                                                fmt::format(fmt::runtime(fault), name)));
        const Json& calls = misuse.at("calls");
        for (auto call = calls.rbegin(); call != calls.rend(); ++call) {
            diagnostics_.note(place_of(*call, entry),
                              fmt::format("'{}' gets there through this call of '{}'", name,
                                          call->at("callee").get<std::string>()));
        }
        diagnostics_.note(
            is_write && parameter.access_where.source ? parameter.access_where : parameter.name.where,
            fmt::format("'{}' is described here {}", name, is_write ? "as read" : "without an extent"));
    }

    Location place_of(const Json& located, const Entry& entry) const {
        Location place = place_in(located);
        if (const Unit& unit = unit_at(entry.unit);
            unit.is_edited && located.value("file", "") == unit.source) {
            place.source = std::make_shared<SourceText>(SourceText{shown(unit.source), unit.files[0].text});
        }
        return place.source ? place : entry.function.where;
    }

    Plan& plan_;
    const Files& headers_;
    Diagnostics& diagnostics_;
    Questioner questioner_;
    IncludedTemplates templates_;
    std::string headers_hash_;
    Json cache_;
    Json used_ = Json::object();
    std::map<const Entry*, std::vector<Finding>> findings_;
    std::map<std::string, Interface*> interfaces_;  ///< by name
};

}  // namespace

void check_signatures(Plan& plan, Files& files, Diagnostics& diagnostics) {
    if (!plan.toolchain.inspector) {
        if (plan.options.is_checking) {
            diagnostics.note({}, "tutti-clang is not installed, so signatures are left to the compiler");
        }
        return;
    }
    const std::string cache_name = in_glue_folder("signatures.cache");
    const Path cache_file = plan.folder / cache_name;
    const std::string stored = std::filesystem::is_regular_file(cache_file) ? read_file(cache_file) : "";
    const Json cache = Json::parse(stored, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    const Json used = SignatureChecker(plan, files, diagnostics)
                          .check(*plan.toolchain.inspector, cache.is_object() ? cache : Json::object());
    files[cache_name] = marked(dumped(used) + "\n");
}

}  // namespace tutti::tool
