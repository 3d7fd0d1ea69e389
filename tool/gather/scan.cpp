#include "gather/scan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compose/commands.hpp"
#include "ir/files.hpp"
#include "pragma/kernel_annotations.hpp"

namespace tutti::tool {
namespace {

struct Annotated {
    Source source;
    std::shared_ptr<const SourceText> text;
    std::vector<Pragma> pragmas;
};

Annotated read(const Source& source) {
    auto text = std::make_shared<const SourceText>(shown(source.file), read_file(source.file));
    return {source, text, pragmas_in(text)};
}

Unit unit_for(const Source& source, const Code& code, Language language, const Plan& plan) {
    Unit unit;
    unit.source = source.file;
    unit.language = language;
    unit.compiler = compiler_of(source, code);
    unit.flags = source.command.flags.text;
    unit.include_folders = include_folders_of(source, code);
    read_files(unit, plan.folder);
    return unit;
}

bool is_variant(const Pragma& pragma) {
    return !pragma.fault && pragma.clauses[0].name.text == "variant";
}

// Clang could not even read such a file, for want of the toolkit's headers.
std::string obstacle_to(const Annotated& file, const Plan& plan) {
    const Path& path = file.source.file;
    if (language_by_suffix(path) == Language::cuda) {
        return obstacle_to(Target::cuda, plan.toolchain);
    }
    std::string obstacle;
    for (const Pragma& pragma : file.pragmas) {
        // A further line about the same function names no target.
        if (is_variant(pragma) && !pragma.clauses[0].content && !pragma.clause("target") &&
            !obstacle.empty()) {
            continue;
        }
        const std::optional<Target> target =
            is_variant(pragma) ? target_of(pragma.clauses, path) : std::nullopt;
        obstacle = target ? obstacle_to(*target, plan.toolchain) : "";
        if (obstacle.empty()) {
            break;
        }
    }
    return mention_of("main", file.text->text) == Mention::defined ? "" : obstacle;
}

void leave_out(const Annotated& file, const std::string& obstacle, const Options& options, Scan& result,
               Diagnostics& diagnostics) {
    result.left_out.insert(file.source.file);
    Mentions mentions;
    add_mentions(file.text->text, mentions);
    for (const auto& [name, mention] : mentions) {
        if (mention == Mention::defined) {
            result.left_out_variants.push_back(lower_case(name));
        }
    }
    const auto serves_the_host = [&](const Pragma& one) {
        const std::optional<Target> target = target_of(one.clauses, file.source.file);
        return !is_variant(one) || target == Target::cpu || target == Target::openmp;
    };
    for (const Pragma& pragma : file.pragmas) {
        const Target target = target_of(pragma.clauses, file.source.file).value_or(Target::cpu);
        if (!serves_the_host(pragma) && std::ranges::count(options.disabled_targets, target) == 0) {
            result.left_out_for_devices.push_back(pragma.clauses[0].content);
        }
    }
    const bool takes_more = language_by_suffix(file.source.file) == Language::cuda &&
                            std::ranges::any_of(file.pragmas, serves_the_host);
    diagnostics.note(
        {}, fmt::format(
                "leaving out {}: {}{}", file.source.file.filename().string(), obstacle,
                takes_more ? "; to keep its interfaces and host variants, move them to C or C++ files" : ""));
}

void add_included_headers(const Code& code, const Plan& plan, std::vector<Annotated>& found,
                          std::set<Path>& seen) {
    for (const Source& source : code.sources) {
        if (holds_kernels(source.file)) {
            continue;
        }
        for (const ProjectFile& included : unit_for(source, code, Language::cxx, plan).files) {
            if (is_header(included.path) && seen.insert(included.path).second) {
                Source header = source;
                header.file = included.path;
                header.is_compiled = false;
                found.push_back(read(header));
            }
        }
    }
}

}  // namespace

void add_questions(const std::shared_ptr<const SourceText>& text, const Source& source, const Code& code,
                   const Plan& plan, const BuildFlags& build, std::vector<OutlineQuestion>& questions) {
    if (!is_header(source.file)) {
        return questions.push_back({text, unit_for(source, code, language_of(source, code), plan)});
    }
    for (const Language language : {Language::c, language_by_suffix(source.file)}) {
        if (language != Language::c || source.file.extension() == ".h") {
            const Source as_source = build.header_as(language, source);
            questions.push_back({text, unit_for(as_source, code, language, plan)});
        }
    }
}

Scan scan(const Code& code, Need need, const Plan& plan, const BuildFlags& build, Files& files,
          Diagnostics& diagnostics) {
    Scan result;
    std::vector<Annotated> found;
    for (const Source& source : code.sources) {
        if (!result.inputs.insert(source.file).second) {
            continue;
        }
        if (holds_kernels(source.file)) {
            read_kernel_annotations(source.file, result.annotations, diagnostics);
        } else {
            found.push_back(read(source));
        }
    }
    const auto is_plain = [](const Annotated& file) { return file.pragmas.empty(); };
    if (need != Need::interfaces_in_reach && result.annotations.variants.empty() &&
        std::ranges::all_of(found, is_plain)) {
        return result;
    }
    add_included_headers(code, plan, found, result.inputs);
    std::erase_if(found, [&](const Annotated& file) {
        if (is_plain(file) || need == Need::interfaces_in_reach) {
            return std::ranges::all_of(file.pragmas, is_variant);
        }
        const std::string obstacle = need == Need::everything ? "" : obstacle_to(file, plan);
        if (!obstacle.empty()) {
            leave_out(file, obstacle, plan.options, result, diagnostics);
        }
        return !obstacle.empty();
    });
    if (found.empty()) {
        return result;
    }

    std::vector<OutlineQuestion> questions;
    for (const Annotated& file : found) {
        const std::size_t first = questions.size();
        add_questions(file.text, file.source, code, plan, build, questions);
        // Such a variant is often inside `#ifdef _OPENMP`.
        const bool has_openmp = std::ranges::any_of(file.pragmas, [](const Pragma& one) {
            return target_named(one.clause("target").text) == Target::openmp;
        });
        for (std::size_t i = first; i < questions.size(); ++i) {
            questions[i].unit.needs_openmp = has_openmp;
        }
    }
    const std::string cache_name = in_glue_folder("pragmas.cache");
    std::string& cache = files[cache_name];
    cache =
        std::filesystem::is_regular_file(plan.folder / cache_name) ? read_file(plan.folder / cache_name) : "";
    const std::vector<Outline> outlines = outlines_of(questions, plan, cache);
    for (const Annotated& file : found) {
        read_annotations(file.source.file, file.pragmas, reading_of(outlines, *file.text), result.annotations,
                         diagnostics);
    }
    return result;
}

}  // namespace tutti::tool
