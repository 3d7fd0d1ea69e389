// What rank 0 makes of the tiles' findings: the table, the picture, the progress and the totals.
#pragma once

#include <optional>

#include "draft.hpp"
#include "seams.hpp"

namespace pathology {

class Report {
public:
    /// Opens its files at once, so that a wrong path costs no work.
    explicit Report(const Survey& survey);

    /// In the order of the tiles.
    void add(long number, Findings findings);
    void publish();

    /// After a failure: says where the rows so far are, if there are any.
    void say_what_is_kept() const;

private:
    void add_row(const Tile& tile, const Nucleus& nucleus);
    void show_progress() const;

    const Survey& survey_;
    Seams seams_;
    Draft table_;
    std::optional<Draft> picture_file_;
    Image picture_;
    std::vector<bool> is_outline_;
    long tiles_ = 0;
    long background_tiles_ = 0;
    long nuclei_ = 0;
    std::size_t drawn_nuclei_ = 0;
    bool is_table_published_ = false;
};

}  // namespace pathology
