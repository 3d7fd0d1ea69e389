#include "perfmodel/stays_file.hpp"

#include "support/json_checks.hpp"

namespace tutti::runtime {

StayRecords parse_stays(const std::string& text) {
    StayRecords all;
    try {
        for (const nlohmann::json& entry : nlohmann::json::parse(is_nested_too_deeply(text) ? "" : text)) {
            const int octave =
                whole_number(entry.at("octave"), "size", 0, std::numeric_limits<std::size_t>::digits);
            all[entry.at("array")][octave] = {whole_number<std::uint32_t>(entry.at("uses"), "count"),
                                              whole_number<std::uint32_t>(entry.at("uses_before"), "count"),
                                              entry.at("was_on_device")};
        }
    } catch (const std::exception&) {
        return {};
    }
    return all;
}

std::string render(const StayRecords& records) {
    nlohmann::json entries = nlohmann::json::array();
    for (const auto& [name, sizes] : records) {
        for (const auto& [octave, record] : sizes) {
            entries.push_back({{"array", name},
                               {"octave", octave},
                               {"uses", record.uses},
                               {"uses_before", record.uses_before},
                               {"was_on_device", record.was_on_device}});
        }
    }
    return entries.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace tutti::runtime
