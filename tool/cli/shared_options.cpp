#include "cli/shared_options.hpp"

#include <CLI/CLI.hpp>

#include "models/layout.hpp"
#include "probe/description_file.hpp"

namespace tutti::tool {
namespace {

std::shared_ptr<const runtime::Description> read_platform(const Path& file) {
    const std::string text = read_file(file);
    try {
        return std::make_shared<runtime::Description>(runtime::parse_description(text));
    } catch (const std::runtime_error& fault) {
        throw std::runtime_error(printable("'" + shown(file) + "' cannot be used: " + fault.what()));
    }
}

}  // namespace

void add_flag_options(CLI::App& app, GivenOptions& given) {
    app.add_option("-p,--compile-commands", given.database,
                   "Take the sources' flags from this build's compile_commands.json")
        ->type_name("DIR");
    app.add_option("--flags", given.flags, "Add these to the flags of the sources that are named")
        ->type_name("FLAGS");
}

void add_options(CLI::App& app, GivenOptions& given) {
    const auto add_list = [&](const char* name, Words& words, const char* help, const char* type) {
        return app.add_option(name, words, help)->type_name(type)->allow_extra_args(false);
    };
    add_list("-I", given.repositories, "Look for required interfaces here too", "DIR");
    add_list("--disable-variants", given.variants, "Leave out these variants", "A,B")->delimiter(',');
    add_list("--disable-files", given.files, "Leave out the variants in these descriptors", "A,B")
        ->delimiter(',');
    add_list("--disable-target", given.targets, "Leave out cpu, openmp, cuda or opencl variants", "TARGET")
        ->delimiter(',');
    app.add_option("--platform", given.platform,
                   "Compose for the machine that 'tutti probe --json' described")
        ->type_name("FILE")
        ->check([](const std::string& path) { return path.empty() ? "the path is empty" : ""; });
    add_flag_options(app, given);
    app.add_option("--library", given.library,
                   "Make no program, but NAME.o and its flags, for your own makefile")
        ->type_name("NAME")
        ->check([](const std::string& name) {
            return is_identifier(name) ? "" : "the name takes only letters, digits and underscores";
        });
    app.add_option("--header-extension", given.header_extension, "Of peppher.h and the wrappers")
        ->type_name("EXT");
    app.add_flag("--verbose", given.verbosity, "List the components; --verbose=2 and =3 add details");
}

void add_models_options(CLI::App& app, GivenOptions& given) {
    CLI::Option* models =
        app.add_option("--models", given.models, "Build in the models of this store, or of this export")
            ->type_name("DIR")
            ->check([](const std::string& path) { return path.empty() ? "the path is empty" : ""; });
    app.add_flag("--drop-losers", given.drops_losers, "Leave out the variants that never win by those models")
        ->needs(models);
}

std::string with_settled_paths(const std::string& flags) {
    Words words = shell_words(flags);
    for (std::size_t i = 1; i < words.size(); ++i) {
        if (contains({"-include", "-imacros", "-isystem", "-idirafter"}, words[i - 1])) {
            words[i] = first_existing(words[i], {std::filesystem::current_path()}).value_or(words[i]);
        }
    }
    std::ranges::transform(words, words.begin(), shell_quoted);
    return joined(words, " ");
}

Options options_from(const GivenOptions& given) {
    Options options;
    options.verbosity = given.verbosity;
    options.models = given.models.empty() ? Path() : settled(given.models);
    options.drops_losers = given.drops_losers;
    options.flags = with_settled_paths(given.flags);
    if (!given.library.empty()) {
        options.library.emplace().name = given.library;
        options.library->is_for_cmake = false;
    }
    if (!given.platform.empty()) {
        options.platform_file = settled(given.platform);
        options.platform = read_platform(options.platform_file);
    }
    if (const Path database = given.database; !database.empty()) {
        options.database =
            settled(std::filesystem::is_directory(database) ? database / "compile_commands.json" : database);
    }
    for (const std::string& folder : given.repositories) {
        if (!std::filesystem::is_directory(folder)) {
            throw std::invalid_argument("-I takes a folder, and '" + folder + "' is none");
        }
        options.repositories.push_back(settled(folder));
    }
    for (const std::string& name : given.variants) {
        options.disabled_variants.push_back(lower_case(trimmed(name)));
    }
    for (const std::string& name : given.files) {
        const Path file = lower_case(trimmed(name));
        options.disabled_files.push_back(file.extension() == ".xml" ? file.stem() : file.filename());
    }
    for (const std::string& name : given.targets) {
        const std::optional<Target> target = target_named(name);
        if (!target) {
            throw std::invalid_argument("--disable-target takes cpu, openmp, cuda or opencl, not '" + name +
                                        "'");
        }
        options.disabled_targets.push_back(*target);
    }
    const std::string& extension = given.header_extension;
    options.header_extension = lower_case(extension.substr(extension.starts_with('.') ? 1 : 0));
    if (options.header_extension.empty() ||
        !is_identifier("_" + replaced(options.header_extension, "+", "_"))) {
        throw std::invalid_argument("'" + extension + "' is no extension for a header");
    }
    return options;
}

}  // namespace tutti::tool
