// A call's arguments again, on containers of our own, so that it can be run many times and on any device.
#pragma once

#include <span>
#include <vector>

#include "call/invocation.hpp"
#include "tutti/storage.hpp"

namespace tutti::runtime {

/// A call to examine.
struct Specimen {
    const Invocation& invocation;
    bool has_operands = true;  ///< if not, they are null, and must be made up
};

/// Room beside each operand, where a stray write can be seen.
enum class Margins { none, after, around };

class StandIn {
public:
    /// Throws std::bad_alloc if the operands are too large to try. The specimen must outlive this.
    explicit StandIn(const Specimen& specimen, Margins margins = Margins::none);

    Invocation invocation() const {
        return {original_.interface, arguments_.data(), original_.context, original_.allowed,
                original_.split};
    }
    const tutti_argument& argument(std::size_t parameter) const { return arguments_[parameter]; }

    /// Undoes the last run wherever that could change the next one.
    void restore();

    /// All that holds an operand or the result, margins and gaps between rows included, on the host.
    std::span<std::byte> memory(std::size_t parameter, detail::HostAccess access);
    tutti_storage& storage(std::size_t parameter) const { return *storages_[parameter]; }

private:
    void make_room(std::size_t parameter, Margins margins, double& bytes_left);
    void fill(std::size_t parameter);
    void make_up_csr(std::size_t parameter);

    const Invocation& original_;
    bool has_operands_;
    std::vector<tutti_argument> arguments_;
    std::vector<detail::StoragePointer> storages_;
};

}  // namespace tutti::runtime
