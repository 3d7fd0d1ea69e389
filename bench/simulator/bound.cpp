#include "bound.hpp"

#include <glpk.h>

#include <cmath>
#include <memory>
#include <stdexcept>

namespace simulator {
namespace {

/// GLPK's tolerances are absolute, so times are in milliseconds.
constexpr double unit = 1e-3;

/// Coefficients, by variable.
using Sum = std::map<int, double>;

/// No variable is negative.
class Programme {
public:
    int variable(bool may_be_positive = true) {
        const int column = glp_add_cols(problem_.get(), 1);
        glp_set_col_bnds(problem_.get(), column, may_be_positive ? GLP_LO : GLP_FX, 0, 0);
        return column;
    }

    void require_at_most_zero(const Sum& sum) { require(sum, GLP_UP, 0); }
    void require_one(const Sum& sum) { require(sum, GLP_FX, 1); }

    double minimise(int column) {
        glp_smcp options;
        glp_init_smcp(&options);
        options.msg_lev = GLP_MSG_OFF;
        glp_set_obj_coef(problem_.get(), column, 1);
        if (glp_simplex(problem_.get(), &options) != 0 || glp_get_status(problem_.get()) != GLP_OPT) {
            throw std::runtime_error("the linear programme has no solution");
        }
        return glp_get_obj_val(problem_.get());
    }

private:
    void require(const Sum& sum, int relation, double value) {
        // GLPK counts from one.
        std::vector<int> columns(1);
        std::vector<double> coefficients(1);
        for (const auto& [column, coefficient] : sum) {
            columns.push_back(column);
            coefficients.push_back(coefficient);
        }
        const int row = glp_add_rows(problem_.get(), 1);
        glp_set_row_bnds(problem_.get(), row, relation, value, value);
        glp_set_mat_row(problem_.get(), row, static_cast<int>(sum.size()), columns.data(),
                        coefficients.data());
    }

    std::unique_ptr<glp_prob, void (*)(glp_prob*)> problem_{glp_create_prob(), glp_delete_prob};
};

/// `shares` are the variables for each operation's share of one device.
void load_link(Programme& programme, const Pipeline& pipeline, const std::vector<int>& shares, int period) {
    /// One value of a datum crosses once each way at most, however many read it.
    struct Value {
        int made_there;
        int up;
        int down;
    };
    Sum upward = {{period, -1}};
    Sum downward = {{period, -1}};
    const int none = programme.variable(false);
    const auto make = [&](const Datum& datum, int share) {
        const Value value = {share, programme.variable(), programme.variable()};
        upward[value.up] = datum.bytes / pipeline.link.up_bytes_per_s / unit;
        downward[value.down] = datum.bytes / pipeline.link.down_bytes_per_s / unit;
        return value;
    };
    const auto read = [&](const Value& value, int share) {
        if (share != value.made_there) {
            programme.require_at_most_zero({{share, 1}, {value.made_there, -1}, {value.up, -1}});
            programme.require_at_most_zero({{share, -1}, {value.made_there, 1}, {value.down, -1}});
        }
    };
    std::vector<Value> values;
    values.reserve(pipeline.data.size());
    for (const Datum& datum : pipeline.data) {
        values.push_back(make(datum, none));
    }
    for (std::size_t index = 0; index < shares.size(); ++index) {
        for (const std::size_t datum : pipeline.operations[index].reads) {
            read(values[datum], shares[index]);
        }
        for (const std::size_t datum : pipeline.operations[index].writes) {
            values[datum] = make(pipeline.data[datum], shares[index]);
        }
    }
    for (std::size_t datum = 0; datum < values.size(); ++datum) {
        if (pipeline.data[datum].is_output) {
            read(values[datum], none);
        }
    }
    programme.require_at_most_zero(upward);
    programme.require_at_most_zero(downward);
}

}  // namespace

double makespan_bound(const Pipeline& pipeline) {
    Programme programme;
    const int period = programme.variable();
    std::vector<Sum> wholes(pipeline.operations.size());
    for (std::size_t space = 0; space <= pipeline.devices.size(); ++space) {
        std::vector<int> shares;
        Sum load = {{period, space == 0 ? -pipeline.cores : -1}};
        for (const Operation& operation : pipeline.operations) {
            const double seconds = operation.seconds[pipeline.kind_of(space)];
            const int share = programme.variable(std::isfinite(seconds));
            load[share] = std::isfinite(seconds) ? seconds / unit : 0;
            wholes[shares.size()][share] = 1;
            shares.push_back(share);
        }
        programme.require_at_most_zero(load);
        if (space != 0) {
            load_link(programme, pipeline, shares, period);
        }
    }
    for (const Sum& whole : wholes) {
        programme.require_one(whole);
    }
    return programme.minimise(period) * unit * pipeline.tiles;
}

}  // namespace simulator
