#include "ranks/wire.hpp"

#include <starpu_mpi.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <utility>

#include "ranks/mpi/patience.hpp"
#include "support/clock.hpp"
#include "support/notice.hpp"
#include "support/starpu_status.hpp"

namespace tutti::runtime {
namespace {

/// A longer message waits until it is expected, or a rank that runs ahead could fill another's memory.
constexpr std::size_t most_unexpected_bytes = 4000;
constexpr Seconds patience = 30;

/// The program may have asked MPI to return its errors, and our communicators inherit that.
void check(int status) {
    if (status != MPI_SUCCESS) {
        std::array<char, MPI_MAX_ERROR_STRING> text{};
        int length = 0;
        const bool is_known = MPI_Error_string(status, text.data(), &length) == MPI_SUCCESS;
        exit_at_once("MPI fails: " + (is_known ? text.data() : std::to_string(status)));
    }
}

bool is_done(MPI_Request& request) {
    int done = 0;
    check(MPI_Test(&request, &done, MPI_STATUS_IGNORE));
    return done != 0;
}

MPI_Request begin_barrier(MPI_Comm among) {
    MPI_Request request = MPI_REQUEST_NULL;
    check(MPI_Ibarrier(among, &request));
    return request;
}

/// Unlike MPI_Wait, it sleeps. Says whether the request is done.
bool await(MPI_Request& request, Seconds limit) {
    const Seconds end = now() + limit;
    while (!is_done(request) && now() < end) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return is_done(request);
}

class MpiWire final : public Wire {
public:
    World start() override {
        int level = 0;
        check(MPI_Init_thread(nullptr, nullptr, MPI_THREAD_MULTIPLE, &level));
        connect();
        return world();
    }

    void finish() override { check(MPI_Finalize()); }

    World attach(void (*at_end)()) override {
        at_end_ = at_end;
        // The first thing that MPI_Finalize does is to delete this communicator's attributes.
        const auto on_delete = [](MPI_Comm, int, void* wire, void*) {
            static_cast<MpiWire*>(wire)->at_end_();
            return MPI_SUCCESS;
        };
        int key = 0;
        check(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_delete, &key, nullptr));
        check(MPI_Comm_set_attr(MPI_COMM_SELF, key, this));
        return world();
    }

    void connect() override {
        if (data_ == MPI_COMM_NULL) {
            // Nothing can be sent yet, so a rank that never comes cannot be told from one that is late.
            if (MPI_Request request = begin_barrier(MPI_COMM_WORLD); !await(request, patience)) {
                notice("rank " + std::to_string(world().rank) +
                       " is still waiting for the other ranks to take their first collective step");
                await(request, endless);
            }
            check(MPI_Comm_dup(MPI_COMM_WORLD, &data_));
            check(MPI_Comm_dup(MPI_COMM_WORLD, &ring_));
            world_ = world();
        }
    }

    void disconnect() override {
        check(MPI_Comm_free(&data_));
        check(MPI_Comm_free(&ring_));
    }

    void meet() override {
        MPI_Request request = begin_barrier(ring_);
        await(request, endless);
    }

    // If it returns, the caller exits.
    void abort() override { static_cast<void>(MPI_Abort(MPI_COMM_WORLD, 1)); }

    void open() override {
        setenv("STARPU_MPI_NOBIND", "1", 0);
        // With a limit, messages for later steps could keep out the one that their receiver is waiting for.
        setenv("STARPU_MPI_NDETACHED_SEND", "1000000", 1);
        insist(starpu_mpi_init_comm(nullptr, nullptr, 0, data_), "start its MPI layer");
        // StarPU-MPI has just asked for errors to be returned, and looks at them only in assertions.
        check(MPI_Comm_set_errhandler(data_, MPI_ERRORS_ARE_FATAL));
    }

    void close() override { insist(starpu_mpi_shutdown(), "stop its MPI layer"); }

    void* patient_test() override { return reinterpret_cast<void*>(test_patiently); }

    void* post(const Message& message) override {
        starpu_data_handle_t handle = nullptr;
        starpu_variable_data_register(&handle, STARPU_MAIN_RAM,
                                      reinterpret_cast<std::uintptr_t>(message.bytes.data()),
                                      message.bytes.size());
        starpu_data_set_sequential_consistency_flag(handle, 0);
        const auto send = message.bytes.size() > most_unexpected_bytes ? starpu_mpi_issend_detached
                                                                       : starpu_mpi_isend_detached;
        const Rousing rousing;
        const auto begin = message.is_incoming ? starpu_mpi_irecv_detached : send;
        // The tag travels in StarPU's envelope, so MPI_TAG_UB does not bound it.
        insist(begin(handle, message.peer, message.tag, data_, message.done, message.context),
               "post a message");
        return handle;
    }

    void forget(void* posted) override {
        starpu_data_unregister_no_coherency(static_cast<starpu_data_handle_t>(posted));
    }

    bool has_passed_on() override { return is_done(passing_); }

    void pass_on(std::span<const std::byte> bytes) override {
        outgoing_.assign(bytes.begin(), bytes.end());
        check(MPI_Isend(outgoing_.data(), static_cast<int>(outgoing_.size()), MPI_BYTE,
                        (world_.rank + 1) % world_.ranks, 0, ring_, &passing_));
    }

    std::vector<std::byte> take_passed() override {
        if (incoming_.empty()) {
            const int previous = (world_.rank + world_.ranks - 1) % world_.ranks;
            int has_come = 0;
            MPI_Status status;
            check(MPI_Iprobe(previous, 0, ring_, &has_come, &status));
            if (has_come == 0) {
                return {};
            }
            int bytes = 0;
            check(MPI_Get_count(&status, MPI_BYTE, &bytes));
            incoming_.resize(static_cast<std::size_t>(bytes));
            check(MPI_Irecv(incoming_.data(), bytes, MPI_BYTE, previous, 0, ring_, &taking_));
        }
        return is_done(taking_) ? std::exchange(incoming_, {}) : std::vector<std::byte>();
    }

private:
    static World world() {
        World all;
        int level = 0;
        check(MPI_Comm_rank(MPI_COMM_WORLD, &all.rank));
        check(MPI_Comm_size(MPI_COMM_WORLD, &all.ranks));
        check(MPI_Query_thread(&level));
        all.allows_threads = level == MPI_THREAD_MULTIPLE;
        return all;
    }

    World world_;
    void (*at_end_)() = nullptr;
    MPI_Comm data_ = MPI_COMM_NULL;
    MPI_Comm ring_ = MPI_COMM_NULL;
    std::vector<std::byte> outgoing_;
    std::vector<std::byte> incoming_;
    MPI_Request passing_ = MPI_REQUEST_NULL;
    MPI_Request taking_ = MPI_REQUEST_NULL;
};

}  // namespace
}  // namespace tutti::runtime

tutti::runtime::Wire* tutti_wire() {
    static auto* const only = new tutti::runtime::MpiWire;
    return only;
}
