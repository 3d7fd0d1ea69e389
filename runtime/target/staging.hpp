// Hands a variant its operands as it expects them. One that cannot be addressed where it lies, because its
// rows are spaced or it starts inside an OpenCL buffer, goes through a packed copy in the same space.
#pragma once

#include <vector>

#include "target/space.hpp"

namespace tutti::runtime {

class Staging {
public:
    explicit Staging(Space& space) : space_(space) {}
    ~Staging();
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    /// The stride that the variant would get, if it can be told one.
    std::int64_t stride_for(const tutti_argument& argument, Rows rows, RowShape shape) const;

    /// Points `argument`, whose elements lie at `rows`, to them or to a copy, with rows `stride` apart.
    void present(tutti_argument& argument, tutti_access access, std::int64_t stride, Rows rows,
                 RowShape shape);

    /// Copies what the variant wrote back to where it belongs.
    void put_back();

    bool was_needed() const { return !copies_.empty(); }

private:
    struct Copy {
        Rows original;
        Rows packed;
        RowShape shape;
        bool written;
    };

    Space& space_;
    std::vector<Copy> copies_;
};

}  // namespace tutti::runtime
