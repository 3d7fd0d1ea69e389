// Follows a variant's operands through its code, to find what contradicts their description.
//
// Only what is proved is reported. A pointer is followed while it is certainly into the operand, and a branch
// is entered only if it is certainly taken or the variant's caller has a say in that.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace clang {
class FunctionDecl;
}

namespace tutti::tool {

/// What a descriptor says of a parameter.
struct Promise {
    bool is_operand = false;
    bool is_read_only = false;
    bool is_single = false;  ///< an operand of one element
    bool is_free = false;    ///< a value that no constraint limits

    /// For a member of a struct, the index of that parameter, and the way from there, as in "mesh.x".
    std::int64_t owner = -1;
    std::string path = {};
};

struct Misuse {
    enum class Kind { write, index };

    struct Call {
        std::string callee;
        clang::SourceLocation where;
    };

    Kind kind;
    unsigned parameter;
    clang::SourceLocation where;
    std::vector<Call> calls;  ///< that lead there, outermost first
};

/// Says whether a function's body is the project's own, and was parsed without an error.
using IsReadable = std::function<bool(const clang::FunctionDecl&)>;

/// The first misuse of each kind, for each parameter. The promises for members follow the others.
std::vector<Misuse> find_misuses(const clang::FunctionDecl& variant, const std::vector<Promise>& promises,
                                 const IsReadable& is_readable);

}  // namespace tutti::tool
