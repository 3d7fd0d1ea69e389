#include "gather/build_flags.hpp"

#include <algorithm>

#include "compose/commands.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

std::ptrdiff_t shared_folders(const Path& one, const Path& other) {
    return std::distance(one.begin(),
                         std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first);
}

// What a compiler of another language or make can be given too.
Words portable_flags(const Compilation& model, Language language) {
    const Words& words = model.flags;
    Words flags;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        if (contains({"-isystem", "-include", "-D", "-U"}, word) && i + 1 < words.size()) {
            append(flags, {word, words[++i]});
        } else if (contains({"-I", "-D", "-U"}, word.substr(0, 2))) {
            flags.push_back(word);
        } else if (contains({"-fPIC", "-fPIE", "-Xcompiler=-fPIC", "-Xcompiler=-fPIE"}, word)) {
            flags.push_back((language == Language::cuda ? "-Xcompiler=" : "") + word.substr(word.size() - 5));
        } else if (word.starts_with("-std=") && model.language != Language::c && language != Language::c) {
            // nvcc knows no dialects, and nothing after C++20.
            const std::string year = word.substr(word.size() - 2);
            flags.push_back(language != Language::cuda           ? word
                            : contains({"11", "14", "17"}, year) ? "-std=c++" + year
                                                                 : "-std=c++20");
        }
    }
    return flags;
}

}  // namespace

BuildFlags::BuildFlags(const Options& options, Path folder, const std::vector<Path>& sources)
    : options_(options), folder_(std::move(folder)), database_(options.database) {
    const bool is_guess = database_.empty();
    if (is_guess && !sources.empty()) {
        database_ = database_near(sources[0]);
    }
    if (database_.empty()) {
        return;
    }
    compilations_ = read_database(database_, options.library ? options.library->object_folder : "");
    const auto is_ours = [&](const Compilation& one) {
        return std::ranges::any_of(sources, [&](const Path& source) {
            return one.file == source || (is_header(source) && one.file.stem() == source.stem());
        });
    };
    if (is_guess && std::ranges::none_of(compilations_, is_ours)) {
        compilations_.clear();
        database_.clear();
    }
}

// A CMake target has an empty source for each language in the output folder, with no flags of its own.
const Compilation* BuildFlags::nearest(const Path& file, std::optional<Language> language) const {
    const Compilation* best = nullptr;
    const auto rank = [&](const Compilation& one) {
        return std::tuple(one.file == file, one.language != Language::cuda,
                          shared_folders(one.file, options_.library ? folder_ : file),
                          one.language == Language::cxx, one.file.stem() == file.stem());
    };
    for (const Compilation& one : compilations_) {
        if (one.language == language.value_or(one.language) && (best == nullptr || rank(one) > rank(*best))) {
            best = &one;
        }
    }
    return best;
}

Words BuildFlags::flags_for(const Path& file, Language language, bool has_other_compiler) const {
    const Compilation* same = nearest(file, language);
    const Compilation* model = same != nullptr ? same : nearest(file, std::nullopt);
    Words flags = model == nullptr                         ? Words()
                  : same != nullptr && !has_other_compiler ? same->flags
                                                           : portable_flags(*model, language);
    if (const std::optional<LibraryOptions>& library = options_.library) {
        if (language == Language::cuda && same == nullptr) {
            append(flags, shell_words(library->cuda_flags));
        }
        // The objects are merged into one, which link-time optimisation does not survive with every compiler.
        std::erase_if(flags, [](const std::string& flag) { return flag.starts_with("-flto"); });
        if (library->is_for_debugging && option_values(as_flags(flags), "-O").empty()) {
            flags.emplace_back("-O0");
        }
    }
    return flags;
}

Command BuildFlags::command_for(const Path& file, Language language) const {
    if (is_fortran(file)) {
        Words flags = shell_words(options_.flags);
        std::erase_if(flags, [](const std::string& flag) { return flag.starts_with("-std="); });
        return {{}, {as_flags(flags), {}}};
    }
    const Compilation* own = is_compilable(file) ? nearest(file, std::nullopt) : nullptr;
    language = own != nullptr && own->file == file ? own->language : language;
    const Compilation* same = nearest(file, language);
    Words compiler;
    for (const std::string& word : same != nullptr ? same->compiler : Words()) {
        compiler.push_back(shell_quoted(word));
    }
    Words flags = flags_for(file, language, false);
    const Compilation given{.file = {}, .compiler = {}, .flags = shell_words(options_.flags)};
    for (const std::string& flag :
         language == Language::cuda ? portable_flags(given, language) : given.flags) {
        // One list serves C and C++.
        if (!flag.starts_with("-std=") ||
            (flag.find("++") == std::string::npos) == (language == Language::c)) {
            flags.push_back(flag);
        }
    }
    return {{joined(compiler, " "), {}}, {as_flags(flags), {}}};
}

Source BuildFlags::header_as(Language language, Source header) const {
    const Compilation inherited{
        .file = {}, .compiler = {}, .flags = shell_words(replaced(header.command.flags.text, "$$", "$"))};
    header.glue_suffix = suffix_of(language);
    header.is_compiled = header.has_build_flags = true;
    header.command = command_for(header.file, language);
    if (!header.command.flags) {
        Words flags = portable_flags(inherited, language);
        std::erase_if(flags, [](const std::string& flag) {
            return flag.starts_with("-std=") && flag.find("++") == std::string::npos;
        });
        header.command.flags.text = as_flags(flags);
    }
    return header;
}

void BuildFlags::lay_under(Code& code, bool is_cuda_template) const {
    for (Source& source : code.sources) {
        if (holds_kernels(source.file) || source.has_build_flags) {
            continue;
        }
        source.has_build_flags = true;
        Command& own = source.command;
        const bool is_for_nvcc = is_cuda_template && !own.compiler && &source == code.sources.data();
        const Language language = is_for_nvcc ? Language::cuda : language_of(source, code);
        Words flags = flags_for(source.file, language, static_cast<bool>(own.compiler));
        // nvcc takes each option only once.
        for (const char* option : {"-O", "-std="}) {
            if (language == Language::cuda && !option_values(own.flags.text, option).empty()) {
                std::erase_if(flags, [&](const std::string& flag) { return flag.starts_with(option); });
            }
        }
        own.flags.text = joined({as_flags(flags), own.flags.text}, " ");
        own.compiler = own.compiler ? own.compiler : command_for(source.file, language).compiler;
    }
}

bool BuildFlags::compiles(Language language) const {
    return std::ranges::count(compilations_, language, &Compilation::language) > 0;
}

Words BuildFlags::include_folders() const {
    const Compilation* model = nearest(folder_, std::nullopt);
    const std::string flags = model == nullptr ? "" : as_flags(model->flags);
    Words folders = option_values(flags, "-I");
    append(folders, option_values(flags, "-isystem"));
    return folders;
}

}  // namespace tutti::tool
