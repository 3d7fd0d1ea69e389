// Runs a variant with its operands set in known surroundings, to see whether it keeps its interface's
// promises.
#pragma once

#include "tune/examiner.hpp"

namespace tutti::runtime {

/// What a variant left in one operand, or returned.
struct Output {
    std::size_t parameter = 0;
    std::vector<std::byte> elements;  ///< packed
    std::vector<std::byte> before;    ///< likewise
    double scale = 0;                 ///< the magnitude that its rounding errors grow with
};

/// Nothing if the variant failed, wrote where it may not, or left unwritten what it must write; the examiner
/// has then been told.
std::optional<std::vector<Output>> inspect(Examiner& examiner, const Contender& contender,
                                           const Specimen& specimen, Seconds expected);

}  // namespace tutti::runtime
