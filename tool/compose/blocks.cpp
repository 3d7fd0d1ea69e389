#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "compose/plan.hpp"
#include "ir/extent.hpp"

namespace tutti::tool {
namespace {

using Role = Parameter::Role;

bool is_same(const std::string& one, const std::string& other) {
    return replaced(one, " ", "") == replaced(other, " ", "");
}

// The operand of the lowest rank leads the loops.
int rank_of(const Parameter& parameter) {
    return parameter.is_output || parameter.access == Access::overwrite ? 0
           : parameter.access == Access::readwrite                      ? 1
                                                                        : 2;
}

class Cutter {
public:
    Cutter(const Interface& interface, Diagnostics& diagnostics)
        : interface_(interface), diagnostics_(diagnostics) {}

    Blocks cut() {
        for (std::size_t i = 0; i < interface_.parameters.size(); ++i) {
            add_cuts(i);
        }
        if (!blocks_.cuts.empty()) {
            assign_loops();
            add_shapes();
            check_extents_can_be_told();
            check_interface();
        }
        return std::move(blocks_);
    }

private:
    const Parameter& operand_of(const Cut& cut) const { return interface_.parameters[cut.operand]; }

    void add_cuts(std::size_t index) {
        const Parameter& parameter = interface_.parameters[index];
        // The indices of a sparse matrix are cut with its values.
        if (parameter.role == Role::csr_offsets || parameter.role == Role::csr_columns) {
            return;
        }
        for (std::size_t i = 0; i < parameter.partition.size(); ++i) {
            const Written& size = parameter.partition[i];
            if (size.text == "*") {
                continue;
            }
            if (i >= parameter.extents.size()) {
                diagnostics_.error(size.where,
                                   fmt::format("'{}' has more block sizes than extents; remove one, "
                                               "or add to numElements",
                                               parameter.name.text));
                return;
            }
            if (parameter.csr && parameter.extents.size() != 1) {
                return;
            }
            const Axis axis = parameter.csr                      ? Axis::csr_rows
                              : i + 1 < parameter.extents.size() ? Axis::rows
                                                                 : Axis::cols;
            blocks_.cuts.push_back(
                {index, axis, size, parameter.csr ? parameter.csr->rows.text : parameter.extents[i].text});
        }
    }

    void assign_loops() {
        std::vector<Cut>& cuts = blocks_.cuts;
        const std::size_t leader =
            std::min_element(cuts.begin(), cuts.end(), [&](const Cut& one, const Cut& other) {
                return rank_of(operand_of(one)) < rank_of(operand_of(other));
            })->operand;
        for (Cut& cut : cuts) {
            if (cut.operand == leader) {
                cut.loop = static_cast<int>(loops_.size());
                loops_.push_back(cut);
            }
        }
        // A matrix that is cut both ways may add the second loop, so it comes before those that follow one.
        std::vector<Cut*> single;
        for (std::size_t i = 0; i < cuts.size(); ++i) {
            if (cuts[i].operand == leader) {
                continue;
            }
            if (i + 1 < cuts.size() && cuts[i + 1].operand == cuts[i].operand) {
                follow_both(cuts[i], cuts[i + 1]);
                ++i;
            } else {
                single.push_back(&cuts[i]);
            }
        }
        for (Cut* cut : single) {
            follow(*cut);
        }
    }

    // Equal block sizes decide, and equal extents break a tie.
    int likeness(const Cut& cut, std::size_t loop) const {
        return loop >= loops_.size() ? 0
                                     : (is_same(cut.size.text, loops_[loop].size.text) ? 2 : 0) +
                                           (is_same(cut.extent, loops_[loop].extent) ? 1 : 0);
    }

    void follow(Cut& cut) {
        const int first = likeness(cut, 0);
        const int second = likeness(cut, 1);
        if (first == 0 && second == 0 && operand_of(loops_[0]).extents.size() == 2 && loops_.size() == 2 &&
            loops_[0].operand == loops_[1].operand) {
            diagnostics_.error(cut.size.where,
                               fmt::format("the blocks of '{}' follow neither the rows nor the columns of "
                                           "'{}'; use one of its block sizes",
                                           operand_of(cut).name.text, operand_of(loops_[0]).name.text));
            diagnostics_.note(loops_[0].size.where, "they are given here");
        }
        const bool is_tied_column = first == second && loops_.size() == 2 && cut.axis == Axis::cols &&
                                    operand_of(cut).extents.size() == 2;
        cut.loop = second > first || is_tied_column ? 1 : 0;
    }

    void follow_both(Cut& rows, Cut& cols) {
        const int straight = likeness(rows, 0) + likeness(cols, 1);
        const int crossed = likeness(rows, 1) + likeness(cols, 0);
        bool is_crossed = crossed > straight;
        if (crossed == straight && loops_.size() == 2 && loops_[0].operand == loops_[1].operand &&
            rows.size.text != "?" && likeness(rows, 1) >= 2) {
            is_crossed = true;
            diagnostics_.warning(
                rows.size.where,
                fmt::format("block (i, j) of '{}' goes with block (j, i) of '{}', as in a transpose; to pair "
                            "equal blocks, write partition=\"{},({})\" on both",
                            operand_of(loops_[0]).name.text, operand_of(rows).name.text, rows.size.text,
                            cols.size.text));
        }
        rows.loop = is_crossed ? 1 : 0;
        cols.loop = 1 - rows.loop;
        if (loops_.size() == 1) {
            loops_.push_back(is_crossed ? rows : cols);
        }
    }

    void add_shapes() {
        std::vector<Cut> by_name = blocks_.cuts;
        std::sort(by_name.begin(), by_name.end(), [&](const Cut& one, const Cut& other) {
            return std::tie(operand_of(one).name.text, one.axis) <
                   std::tie(operand_of(other).name.text, other.axis);
        });
        for (const Cut& cut : by_name) {
            const Parameter& operand = operand_of(cut);
            if (operand.csr) {
                add_shape(cut.extent, interface_.find(operand.csr->offsets.text).value_or(0), Axis::csr_rows);
                add_shape(operand.extents[0].text, cut.operand, Axis::cols);
            } else {
                add_shape(cut.extent, cut.operand, cut.axis);
            }
        }
    }

    void add_shape(const std::string& extent, std::size_t operand, Axis axis) {
        const std::optional<std::size_t> value = interface_.find(extent);
        std::vector<Shape>& shapes = blocks_.shapes;
        if (!value || std::any_of(shapes.begin(), shapes.end(),
                                  [&](const Shape& shape) { return shape.value == value; })) {
            return;
        }
        if (const Parameter& parameter = interface_.parameters[*value];
            parameter.type.kind == Type::Kind::floating) {
            diagnostics_.error(
                parameter.name.where,
                fmt::format("'{}' cannot hold the size of a block; make it an integer", extent));
        }
        shapes.push_back({*value, operand, axis});
    }

    // Only a warning, since a variant may work from the block size instead.
    void check_extents_can_be_told() {
        Words reported;
        for (const Cut& cut : blocks_.cuts) {
            const Parameter& operand = operand_of(cut);
            if (operand.container != Container::none || contains(reported, cut.extent)) {
                continue;
            }
            const auto is_in_extent = [&](const Parameter& parameter) {
                return names_parameter(interface_, cut.extent, parameter.name.text);
            };
            const auto is_other_way = [&](const Cut& other) {
                return other.extent == cut.extent && other.loop != cut.loop;
            };
            const bool is_square =
                operand.extents.size() == 2 && operand.extents[0].text == operand.extents[1].text;
            if (!interface_.find(cut.extent)) {
                if (std::ranges::any_of(interface_.parameters, is_in_extent)) {
                    diagnostics_.warning(
                        cut.size.where,
                        fmt::format("'{}' is no parameter, so the variant is not told how much of it a "
                                    "block of '{}' has; add a parameter for this extent",
                                    cut.extent, operand.name.text));
                }
            } else if (is_square || std::ranges::any_of(blocks_.cuts, is_other_way)) {
                diagnostics_.warning(
                    cut.size.where,
                    fmt::format("'{}' tells the variant one extent of a block, but stands for two "
                                "that may differ; give each a parameter",
                                cut.extent));
            }
            reported.push_back(cut.extent);
        }
    }

    void refuse(const Location& where, const std::string& message, const Cut& cut) {
        diagnostics_.error(where, message);
        diagnostics_.note(cut.size.where, "the partition is here");
    }

    void check_per_block(const Written& expression, std::string_view owner) {
        if (const Parameter* operand = operand_read_by(interface_, expression.text)) {
            refuse(expression.where,
                   fmt::format("this {} reads the elements of '{}', which cannot be done for each "
                               "block; use values only",
                               owner, operand->name.text),
                   blocks_.cuts[0]);
        }
    }

    void check_interface() {
        if (interface_.returns) {
            refuse(interface_.returns_where,
                   "a call in blocks would return a value for each; write to an operand, or remove the "
                   "partition",
                   blocks_.cuts[0]);
        }
        for (const Cut& cut : blocks_.cuts) {
            const std::optional<Csr>& csr = operand_of(cut).csr;
            const std::optional<std::size_t> offsets =
                csr ? interface_.find(csr->offsets.text) : std::nullopt;
            if (offsets && interface_.parameters[*offsets].access != Access::read) {
                refuse(interface_.parameters[*offsets].access_where,
                       "each block gets offsets of its own, so they cannot be written; make them read", cut);
            }
        }
        check_per_block(interface_.flops, "count of flops");
        for (const Feature& feature : interface_.features) {
            check_per_block(feature.expression, "feature");
        }
        for (const Variant& variant : interface_.variants) {
            for (const Written& condition : variant.call_conditions) {
                check_per_block(condition, "constraint");
            }
        }
    }

    const Interface& interface_;
    Diagnostics& diagnostics_;
    Blocks blocks_;
    std::vector<Cut> loops_;  // the cut that each loop follows
};

}  // namespace

void cut_into_blocks(Plan& plan, Diagnostics& diagnostics) {
    for (const Interface& interface : plan.application.interfaces) {
        if (Blocks blocks = Cutter(interface, diagnostics).cut(); !blocks.cuts.empty()) {
            plan.blocks[interface.name.text] = std::move(blocks);
        }
    }
}

}  // namespace tutti::tool
