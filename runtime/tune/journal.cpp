#include "tune/journal.hpp"

#include <nlohmann/json.hpp>

#include "support/files.hpp"

namespace tutti::runtime {

Journal Journal::load(const std::filesystem::path& path) {
    try {
        const nlohmann::json json = nlohmann::json::parse(read_file(path).value_or(""));
        Journal journal = {json.at("setting"), json.at("cells"), {}};
        for (const nlohmann::json& point : json.at("points")) {
            Finding finding = {std::nullopt, point.at("margin"), point.at("surprise"), point.at("seconds")};
            if (point.contains("winners")) {
                finding.winners = point.at("winners").get<std::uint64_t>();
            }
            journal.sightings.push_back({point.at("at"), finding});
        }
        return journal;
    } catch (const std::exception&) {
        return {};
    }
}

void Journal::save(const std::filesystem::path& path) const {
    nlohmann::json points = nlohmann::json::array();
    for (const auto& [values, finding] : sightings) {
        points.push_back({{"at", values},
                          {"margin", finding.margin},
                          {"surprise", finding.surprise},
                          {"seconds", finding.cost}});
        if (finding.winners) {
            points.back()["winners"] = *finding.winners;
        }
    }
    const nlohmann::json json = {{"setting", setting}, {"cells", cells}, {"points", points}};
    LockedFolder(path.parent_path()).replace(path.filename(), json.dump());
}

}  // namespace tutti::runtime
