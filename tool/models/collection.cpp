#include "models/collection.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <functional>

#include "models/layout.hpp"
#include "support/files.hpp"
#include "support/settings.hpp"

namespace tutti::tool {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t ns_per_second = 1'000'000'000;

std::vector<Path> entries_of(const Path& folder) {
    std::vector<Path> entries;
    if (fs::is_directory(folder)) {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            if (!entry.path().filename().string().starts_with('.')) {
                entries.push_back(entry.path());
            }
        }
    }
    std::ranges::sort(entries);
    return entries;
}

Stored read_one(const Path& machine_folder, const Path& place) {
    Stored stored = {machine_folder.filename(), machine_folder / place, {}};
    stored.changed_ns = changed_ns_of(stored.file);
    try {
        stored.document = runtime::parse_document(runtime::read_file(stored.file).value_or(""));
        if (place_of(stored.subject()) == place) {
            return stored;
        }
        stored.trouble = "its name does not fit what it holds";
    } catch (const runtime::NewerFormat& fault) {
        stored.trouble = fault.what();
        stored.is_newer_format = true;
    } catch (const std::runtime_error& fault) {
        stored.trouble = fault.what();
    }
    const std::string stem = place.stem();
    stored.document = {{place.parent_path(), stem.substr(0, stem.rfind('-'))}, {}, {}};
    return stored;
}

/// `names_of` gives the names that a file answers to.
Collection only_named(Collection collection, const Words& wanted, std::string_view what,
                      const std::function<Words(const Stored&)>& names_of) {
    Words known;
    for (const Stored& one : collection) {
        for (const std::string& name : names_of(one)) {
            add_once(known, name);
        }
    }
    for (const std::string& name : wanted) {
        if (!contains(known, name)) {
            const std::string remedy = known.empty() ? "'tutti models' lists what there is"
                                                     : "there are models of " + joined(known, ", ");
            throw std::runtime_error(printable(fmt::format("there are no models of the {} '{}'{}", what, name,
                                                           suggestion(name, known, remedy))));
        }
    }
    std::erase_if(collection, [&](const Stored& one) {
        return std::ranges::none_of(names_of(one),
                                    [&](const std::string& name) { return contains(wanted, name); });
    });
    return collection;
}

}  // namespace

std::string Stored::code_hash() const {
    static const std::size_t digits = hash_of({}).size();
    return subject().fingerprint.substr(0, digits);
}

std::size_t Stored::points() const {
    std::size_t count = 0;
    for (const auto& entry : document.models) {
        count += entry.second.cells().size();
    }
    return count;
}

Path own_store() {
    const Path home = runtime::Settings::from_environment().home;
    if (home.empty()) {
        throw std::runtime_error("there is no home folder; set TUTTI_HOME");
    }
    return home / "models";
}

Collection read_machine(const Path& folder) {
    Collection collection;
    for (const Path& entry : entries_of(folder)) {
        const Path name = entry.filename();
        if ((name == runtime::links_file || name == runtime::round_trips_file) &&
            fs::is_regular_file(entry)) {
            collection.push_back(read_one(folder, name));
        }
        for (const Path& file : entries_of(entry)) {
            // A variant's file has a dash before its fingerprint. Anything else is not ours.
            if (file.extension() == ".json" && file.stem().string().find('-') != std::string::npos &&
                file.filename() != runtime::round_trips_file && fs::is_regular_file(file)) {
                collection.push_back(read_one(folder, name / file.filename()));
            }
        }
    }
    return collection;
}

Collection read_store(const Path& folder) {
    Collection collection;
    for (const Path& machine : entries_of(folder)) {
        std::ranges::move(read_machine(machine), std::back_inserter(collection));
    }
    return collection;
}

Path place_of(const runtime::Subject& subject) {
    if (subject == runtime::links_subject() || subject == runtime::round_trips_subject()) {
        return subject == runtime::links_subject() ? runtime::links_file : runtime::round_trips_file;
    }
    const bool is_whole =
        !subject.interface.empty() && !subject.variant.empty() && !subject.fingerprint.empty();
    return is_whole && subject.hints.size() <= runtime::Point::most_hints ? runtime::path_of_variant(subject)
                                                                          : Path();
}

std::int64_t changed_ns_of(const Path& file) {
    struct stat status = {};
    return stat(file.c_str(), &status) == 0 ? status.st_mtim.tv_sec * ns_per_second + status.st_mtim.tv_nsec
                                            : 0;
}

void set_changed(const Path& file, std::int64_t changed_ns) {
    const std::array<timespec, 2> times = {
        {{0, UTIME_OMIT}, {changed_ns / ns_per_second, changed_ns % ns_per_second}}};
    // A file system that refuses leaves the present time, which only affects the order of versions.
    utimensat(AT_FDCWD, file.c_str(), times.data(), 0);
}

Words machines_in(const Collection& collection) {
    Words machines;
    for (const Stored& one : collection) {
        add_once(machines, one.machine);
    }
    return machines;
}

Collection of_machine(Collection collection, const std::string& machine) {
    return only_named(std::move(collection), {machine}, "machine",
                      [](const Stored& one) { return Words{one.machine}; });
}

Collection of_interfaces(Collection collection, const Words& names) {
    return only_named(std::move(collection), names, "interface", [](const Stored& one) {
        return one.is_of_links() ? Words() : Words{name_in(one.subject().interface), one.subject().interface};
    });
}

Collection of_variant(Collection collection, const std::string& name) {
    return only_named(std::move(collection), {name}, "variant", [](const Stored& one) {
        const std::string& label = one.subject().variant;
        return Words{label.substr(0, label.find(':')), label};
    });
}

std::string name_in(const std::string& title) {
    return title.substr(0, title.find('<'));
}

const Stored& latest_version(const Collection& collection, const Stored& one) {
    const Stored* latest = &one;
    for (const Stored& other : collection) {
        if (one.trouble.empty() && other.trouble.empty() && other.machine == one.machine &&
            other.subject().interface == one.subject().interface &&
            other.subject().variant == one.subject().variant &&
            std::tie(other.changed_ns, other.subject().fingerprint) >
                std::tie(latest->changed_ns, latest->subject().fingerprint)) {
            latest = &other;
        }
    }
    return *latest;
}

const Stored& best_of(const std::vector<const Stored*>& versions) {
    const std::size_t most = std::ranges::max(versions, {}, &Stored::points)->points();
    return *std::ranges::max(versions, {}, [&](const Stored* one) {
        return std::pair(2 * one->points() >= most || !one->document.fault.empty(), one->changed_ns);
    });
}

std::vector<const Stored*> files_to_show(const Collection& collection) {
    std::map<std::pair<std::string, std::string>, std::vector<const Stored*>> builds;
    for (const Stored& one : collection) {
        if (one.trouble.empty() && latest_version(collection, one).code_hash() == one.code_hash()) {
            builds[{one.subject().interface, one.subject().variant}].push_back(&one);
        }
    }
    std::vector<const Stored*> files;
    std::ranges::transform(builds, std::back_inserter(files),
                           [](const auto& entry) { return &best_of(entry.second); });
    return files;
}

}  // namespace tutti::tool
