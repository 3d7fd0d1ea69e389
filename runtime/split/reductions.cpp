#include "split/reductions.hpp"

#include <limits>

#include "call/narrowing.hpp"
#include "split/chores.hpp"
#include "split/derived.hpp"

namespace tutti::runtime {
namespace {

/// Calls `use` with a zero of the operand's kind of number. A complex element is two of them.
template <class Use>
void with_number_of(const tutti_argument& operand, const Use& use) {
    if (operand.numbers == TUTTI_FLOATS) {
        use(0.0F);
    } else if (operand.numbers == TUTTI_DOUBLES) {
        use(0.0);
    } else if (operand.numbers == TUTTI_LONG_DOUBLES) {
        use(0.0L);
    } else if (operand.numbers == TUTTI_SIGNED) {
        with_integer_of(operand.element_bytes, use);
    } else {
        with_integer_of(operand.element_bytes,
                        [&](auto zero) { use(std::make_unsigned_t<decltype(zero)>()); });
    }
}

template <class Number>
std::span<Number> row_of(const tutti_argument& operand, std::int64_t row) {
    const std::size_t numbers = operand.element_bytes / sizeof(Number);
    return {static_cast<Number*>(operand.data) + static_cast<std::size_t>(row * operand.row_stride) * numbers,
            static_cast<std::size_t>(operand.cols) * numbers};
}

template <class Number>
Number identity_of(tutti_fold fold) {
    using Limits = std::numeric_limits<Number>;
    if constexpr (Limits::has_infinity) {
        return fold == TUTTI_SUM ? -Number() : fold == TUTTI_MIN ? Limits::infinity() : -Limits::infinity();
    } else {
        return fold == TUTTI_SUM ? Number() : fold == TUTTI_MIN ? Limits::max() : Limits::min();
    }
}

template <class Number>
Number folded(tutti_fold fold, Number so_far, Number next) {
    if (fold != TUTTI_SUM) {
        // A variant that passes a NaN on has left it in its part's result, and one that does not has none.
        const bool is_nan = !(next == next);  // NOLINT(misc-redundant-expression)
        return is_nan || (fold == TUTTI_MIN ? next < so_far : next > so_far) ? next : so_far;
    }
    if constexpr (std::is_integral_v<Number>) {
        return static_cast<Number>(static_cast<std::uint64_t>(so_far) + static_cast<std::uint64_t>(next));
    } else {
        return so_far + next;
    }
}

}  // namespace

void Reductions::give_own_operands(Slice& part) {
    for (const tutti_reduction& reduction :
         std::span(slicer_.split.reductions, slicer_.split.reduction_count)) {
        const tutti_argument& own =
            partials_.emplace_back(new_operand_like(slicer_.whole[reduction.operand], storages_));
        part.arguments[reduction.operand] = own;
        with_number_of(own, [&]<class Number>(Number) {
            for (std::int64_t row = 0; row < own.rows; ++row) {
                std::ranges::fill(row_of<Number>(own, row), identity_of<Number>(reduction.fold));
            }
        });
    }
}

void Reductions::fold() const {
    const std::size_t count = slicer_.split.reduction_count;
    for (std::size_t index = 0; index < partials_.size(); ++index) {
        const tutti_reduction& reduction = slicer_.split.reductions[index % count];
        const tutti_argument& result = slicer_.whole[reduction.operand];
        const tutti_argument& partial = partials_[index];
        if (index < count && slicer_.interface.parameters[reduction.operand].access == TUTTI_OVERWRITE) {
            copy_on_host(partial, result);
            continue;
        }
        fetch_operand(partial, false);
        fetch_operand(result, true);
        with_number_of(result, [&]<class Number>(Number) {
            for (std::int64_t row = 0; row < result.rows; ++row) {
                const std::span<Number> so_far = row_of<Number>(result, row);
                std::ranges::transform(
                    so_far, row_of<Number>(partial, row), so_far.begin(),
                    [&](Number one, Number next) { return folded(reduction.fold, one, next); });
            }
        });
    }
}

}  // namespace tutti::runtime
