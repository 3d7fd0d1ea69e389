#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <numeric>

#include "checks.hpp"

namespace {

std::size_t resident_bytes() {
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * getpagesize();
}

std::uint64_t calls_here(const char* variant) {
    tutti::wait();
    return tutti::stats().calls[variant];
}

void calls_run_where_they_write_and_data_travels_once() {
    const bool is_away = tutti::ranks() > 1 && tutti::rank() == last_rank();
    Numbers x(Home(0), 1000, 2), y(Home(last_rank()), 1000, 1);
    tutti::reset_stats();
    for (int round = 0; round < 5; ++round) {
        axpy(1000, 1, x, y);
    }
    REQUIRE(calls_here("axpy_cpu") == (tutti::rank() == last_rank() ? 5 : 0));
    REQUIRE(tutti::stats().bytes_received == (is_away ? 4000 : 0));
    if (x.slice(10, 5).modify()) {
        x[12] = 100;
    }
    axpy(1000, 1, x, y);
    REQUIRE(tutti::stats().bytes_received == (is_away ? 4020 : 0));
    y.fetch_to_all();
    REQUIRE(y[11] == 13 && y[12] == 111);
    x.pop_back();
    x.push_back(7);
    x.fetch_to_all();
    REQUIRE(x[999] == 7);

    tutti::reset_stats();
    REQUIRE(digest(1, y) == 13);
    REQUIRE(calls_here("digest_cpu") == (tutti::rank() == last_rank() ? 1 : 0));
}

void local_containers_stay_local() {
    Numbers x(100, tutti::rank()), y(100);
    tutti::reset_stats();
    for (int round = 0; round <= tutti::rank(); ++round) {
        axpy(100, 1, x, y);
    }
    y.fetch_to(0);
    REQUIRE(!y.home() && y.modify() && y[99] == unsigned(tutti::rank() * (tutti::rank() + 1)));
    REQUIRE(tutti::stats().bytes_sent == 0);
}

void values_reach_every_rank() {
    REQUIRE(tutti::broadcast(tutti::rank() + 0.5, last_rank()) == last_rank() + 0.5);
    REQUIRE(tutti::broadcast(std::vector<int>(3 + tutti::rank(), tutti::rank())) == std::vector<int>(3, 0));

    tutti::Scalar<unsigned> away(Home(last_rank()), 4), local(1);
    unsigned plain = 2;
    axpy(1, 10, away, local);
    away = 5;
    axpy(1, 10, away, &plain);
    REQUIRE(local == 41 && plain == 52);
    away.set_home(Home(0));
    away.fetch_to_all();
    REQUIRE(away.home() == 0 && away == 5);

    // Only the rank that runs a call needs its local inputs.
    const unsigned seven = 7;
    axpy(1, 1, tutti::rank() == 0 ? &seven : nullptr, away);
    REQUIRE(digest(1, away) == 12);
}

void local_containers_can_be_given_homes() {
    Numbers read = tutti::rank() == last_rank() ? Numbers{1, 2, 3, 4, 5} : Numbers();
    read.set_home(Home(last_rank()));
    read.set_home(Home::blocks());
    Table table = tutti::rank() == 0 ? Table{{1, 2}, {3, 4}} : Table();
    table.set_home(Home(0));
    Table own(tutti::ranks(), 2, tutti::rank());
    own.set_home(Home::blocks());
    read.fetch_to_all();
    table.fetch_to_all();
    own.fetch_to_all();
    REQUIRE(read == Numbers{1, 2, 3, 4, 5} && table == Table{{1, 2}, {3, 4}});
    REQUIRE(own(0, 1) == 0 && own(last_rank(), 0) == unsigned(last_rank()));

    read = {5, 4, 3, 2, 1};
    read.fetch_to_all();
    const Numbers copy = read;
    REQUIRE(!copy.home() && copy == Numbers{5, 4, 3, 2, 1});

    Numbers none(Home::blocks(), 0), one(Home::blocks(), 1, 9);
    none.fetch_to_all();
    REQUIRE(digest(0, none) == 0 && digest(1, one) == 9);
}

void sparse_matrices_go_by_rows() {
    using Sparse = tutti::CsrMatrix<unsigned>;
    std::vector<Sparse::Entry> entries;
    for (int row = 0; row < 10; ++row) {
        for (int col = 0; col < row; ++col) {
            entries.push_back({row, col, unsigned(row)});
        }
    }
    Sparse a = tutti::rank() == 0 ? Sparse::from_entries(10, 12, entries) : Sparse();
    a.set_home(Home(0));
    a.set_home(Home::blocks());
    Numbers x(Home::blocks(), 12, 1), y(Home::blocks(), 10), whole(Home(last_rank()), 10);
    std::vector<Sparse::RowBlock> parts;
    const std::vector<Home::Block> blocks = Home::blocks().divide(10);
    for (const Home::Block& block : blocks) {
        parts.push_back(a.row_block(block.first, block.count));
    }
    tutti::reset_stats();
    for (int rank = 0; rank < tutti::ranks(); ++rank) {
        const Sparse::RowBlock& part = parts[rank];
        multiply(part.rows, a.cols(), part.row_offsets, part.col_indices, part.values, x,
                 y.slice(blocks[rank].first, blocks[rank].count));
    }
    // The rest of x, and the offset that each other rank's extents read.
    REQUIRE(tutti::stats().bytes_received == 4u * (12 - 12 / tutti::ranks() + last_rank()));
    multiply(a.rows(), a.cols(), a.row_offsets(), a.col_indices(), a.values(), x, whole);
    y.fetch_to_all();
    whole.fetch_to_all();
    a.fetch_to_all();
    REQUIRE(y == Numbers{0, 1, 4, 9, 16, 25, 36, 49, 64, 81} && whole == y && a(9, 8) == 9);
}

void long_and_partitioned_calls_arrive_whole() {
    constexpr int n = 3'000'000;
    Numbers x(Home(0), n), y(Home(last_rank()), n), part(Home(last_rank()), 1000);
    ramp(n, 0, x);
    axpy(n, 1, x, y);
    twice(1000, x, part);
    std::vector<unsigned> all(n), expected(n);
    axpy(n, 1, y, all);
    std::iota(expected.begin(), expected.end(), 0);
    part.fetch_to_all();
    REQUIRE(all == expected && part[999] == 1998);
}

void memory_grows_only_where_it_is_used() {
    constexpr int n = 16 << 20;
    const std::size_t before = resident_bytes();
    Numbers x(Home(0), n, 1);
    ramp(n, 0, x);
    x.slice(n - 1000, 1000).fetch_to_all();
    REQUIRE(x[n - 1] == n - 1);
    REQUIRE(tutti::rank() == 0 || resident_bytes() < before + n);
}

const char* occasion = "";

std::string signal_file(int rank) {
    return occasion + std::to_string(tutti::ranks()) + "-" + std::to_string(rank);
}

void give_signal() {
    std::ofstream{signal_file(tutti::rank())};
}

void await_every_signal() {
    for (int rank = 0; rank < tutti::ranks(); ++rank) {
        while (access(signal_file(rank).c_str(), F_OK) != 0) {
            usleep(1000);
        }
    }
}

/// The first call ends only once every rank has gone past the steps that need its result.
void callers_do_not_wait_for_transfers() {
    Numbers x(Home(0), 5000, 1), y(Home(0), 5000, 2), z(Home(last_rank()), 5000, 4);
    occasion = "ahead";
    before_adding = await_every_signal;
    add(5000, x, y);
    axpy(5000, 1, y, z);
    axpy(5000, 1, z, y);
    y.fetch_to_all();
    give_signal();
    REQUIRE(y.back() == 10);
    before_adding = nullptr;
}

/// Each call needs the others' results, and ends only once all have begun.
void ranks_work_side_by_side() {
    const int n = 100 * tutti::ranks();
    Numbers x(Home::blocks(), n), y(Home::blocks(), n * tutti::ranks());
    for (int rank = 0; rank < tutti::ranks(); ++rank) {
        ramp(100, 100 * rank, x.slice(100 * rank, 100));
    }
    occasion = "beside";
    before_adding = [] {
        give_signal();
        await_every_signal();
    };
    for (int rank = 0; rank < tutti::ranks(); ++rank) {
        add(n, x, y.slice(n * rank, n));
    }
    y.fetch_to_all();
    REQUIRE(y.back() == unsigned(n - 1));
    before_adding = nullptr;
}

void use_in_child(Numbers& awaited) {
    alarm(20);
    Numbers x(10, 2), y(10, 1);
    axpy(10, 3, x, y);
    REQUIRE(y[9] == 7);
    try {
        static_cast<void>(awaited.slice(0, 10).read());
    } catch (const tutti::Error& error) {
        awaited = Numbers();
        _exit(std::string(error.what()).find("when the process forked") != std::string::npos ? 0 : 2);
    }
    _exit(1);
}

/// The container is so large that destroying it waits for whatever uses it.
void a_child_does_not_wait_for_a_transfer() {
    Numbers x(Home(0), 10, 1), large(Home(0), 68'000'000);
    occasion = "fork";
    before_adding = await_every_signal;
    add(10, x, large.slice(0, 10));
    large.slice(0, 10).fetch_to(last_rank());
    if (tutti::rank() == last_rank()) {
        const pid_t child = fork();
        if (child == 0) {
            use_in_child(large);
        }
        int status = -1;
        waitpid(child, &status, 0);
        REQUIRE(status == 0);
    }
    give_signal();
    REQUIRE(tutti::rank() != last_rank() || large.slice(0, 10).read()[9] == 1);
    tutti::wait();
    before_adding = nullptr;
}

}  // namespace

void check_features() {
    if (tutti::ranks() > 1) {
        callers_do_not_wait_for_transfers();
        ranks_work_side_by_side();
    }
    calls_run_where_they_write_and_data_travels_once();
    local_containers_stay_local();
    values_reach_every_rank();
    local_containers_can_be_given_homes();
    sparse_matrices_go_by_rows();
    long_and_partitioned_calls_arrive_whole();
    memory_grows_only_where_it_is_used();
    if (tutti::ranks() > 1) {
        a_child_does_not_wait_for_a_transfer();
    }
}
