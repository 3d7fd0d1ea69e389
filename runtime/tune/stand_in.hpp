// A call's arguments again, on containers of our own, so that it can be run many times and on any device.
#pragma once

#include <vector>

#include "tutti/storage.hpp"

namespace tutti::runtime {

class StandIn {
public:
    /// Operands are copied if `has_operands`, and otherwise made up. Throws std::bad_alloc if they are too
    /// large to try. The original arguments must outlive this.
    StandIn(const tutti_interface& interface, const tutti_argument* original, bool has_operands);

    const tutti_argument* arguments() const { return arguments_.data(); }

    /// Undoes the last run wherever that could change the next one.
    void restore();

    std::size_t bytes(std::size_t parameter) const {
        return storages_[parameter] ? storages_[parameter]->bytes : 0;
    }

private:
    void fill(std::size_t parameter);
    void make_up_csr(std::size_t parameter, int* indices) const;

    const tutti_interface& interface_;
    const tutti_argument* original_;
    bool has_operands_;
    std::vector<tutti_argument> arguments_;
    std::vector<detail::StoragePointer> storages_;
};

}  // namespace tutti::runtime
