#include "call/stays.hpp"

#include <bit>
#include <cerrno>
#include <utility>

#include "support/files.hpp"

namespace tutti::runtime {
namespace {

int octave_of(const Storage& storage) {
    return static_cast<int>(std::bit_width(storage.bytes));
}

}  // namespace

Stays::Stays(const std::filesystem::path& folder)
    : file_(folder.empty() ? folder : folder / (std::string(program_invocation_short_name) + ".json")) {}

StayRecords Stays::read() const {
    try {
        return parse_stays(read_file(file_).value_or("[]"));
    } catch (const std::exception&) {
        return {};
    }
}

StayRecords& Stays::records() {
    return records_ ? *records_ : records_.emplace(read());
}

void Stays::begin(Storage& storage, std::string name) {
    const auto known = records().find(name);
    storage.stay = {.name = std::move(name)};
    if (known == records().end()) {
        return;
    }
    const StayRecord& nearest = std::ranges::min_element(known->second, {}, [&](const auto& sized) {
                                    return std::abs(sized.first - octave_of(storage));
                                })->second;
    // A program may use one function in long loops and in short ones by turns.
    storage.stay.expected_uses = std::min(nearest.uses, nearest.uses_before);
    storage.stay.was_on_device = nearest.was_on_device;
    storage.stay.earlier_uses = nearest.uses_in_this_run;
}

void Stays::end(Storage& storage) {
    const Stay stay = std::exchange(storage.stay, {});
    if (stay.name.empty()) {
        return;
    }
    StayRecord& record = records()[stay.name][octave_of(storage)];
    record = {stay.uses, record.uses > 0 ? record.uses : stay.uses, stay.uses_on_device > stay.uses / 2,
              record.uses_in_this_run + stay.uses};
    changed_.emplace(stay.name, octave_of(storage));
}

void Stays::save() {
    if (changed_.empty() || file_.empty()) {
        return;
    }
    try {
        const LockedFolder folder(file_.parent_path());
        StayRecords all = read();
        for (const auto& [name, octave] : std::exchange(changed_, {})) {
            all[name][octave] = records()[name][octave];
        }
        folder.replace(file_.filename(), render(all));
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): storing the models tells of this
    }
}

}  // namespace tutti::runtime
