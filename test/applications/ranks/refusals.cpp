// Each of these throws, changes nothing, and leaves the job able to go on.
#include "checks.hpp"

#define REFUSED(words, ...)                                                                \
    do {                                                                                   \
        std::string message = "no error";                                                  \
        try {                                                                              \
            __VA_ARGS__;                                                                   \
        } catch (const tutti::Error& error) {                                              \
            message = error.what();                                                        \
        }                                                                                  \
        require(message.find(words) != message.npos, message.c_str(), __FILE__, __LINE__); \
    } while (false)

namespace {

void refuse_on_any_number_of_ranks() {
    Numbers x(Home(0), 10, 1), y(Home(0), 10, 2), local(10);
    REFUSED("there is no rank", Numbers(Home(tutti::ranks()), 1));
    REFUSED("there is no rank -1", x.fetch_to(-1));
    REFUSED("there is no rank", tutti::broadcast(1, tutti::ranks()));
    REFUSED("a home has 0 blocks", x.set_home(Home::blocks({})));
    REFUSED("do not add up", x.set_home(Home::blocks(std::vector<std::size_t>(tutti::ranks(), 11))));
    REFUSED("a part of a local container", local.slice(0, 5).set_home(Home(0)));
    REFUSED("cannot outgrow", x.push_back(1));
    REFUSED("cannot outgrow", Table(Home(0), 2, 2).resize(3, 3));
    unsigned plain[4] = {};
    REFUSED("memory that it does not own", Numbers::adopt(plain, 4).set_home(Home(0)));
    REFUSED("axpy: 'x' needs 11 elements", axpy(11, 1, x, y));
    REFUSED("opaque: it changes a struct or follows its pointers", opaque(y));
    y.fetch_to_all();
    {
        const auto view = y.read();
        REFUSED("end the view first", axpy(10, 1, x, y));
        REFUSED("end the view first", y.modify());
        REFUSED("end the view first", y.set_home(Home(0)));
    }
    REQUIRE(x.size() == 10 && y[0] == 2);
}

void refuse_between_ranks() {
    Numbers x(Home(0), 10, 1), y(Home(1), 10, 2), spread(Home::blocks(), 10);
    REFUSED("trade: 'y' lives on rank 1, but 'x' on rank 0", trade(10, x, y));
    REFUSED("axpy: 'y' is written, and lives on both rank 0 and rank 1", axpy(10, 1, x, spread));

    // A copy that came for a call is not for the host.
    axpy(10, 1, x, y);
    if (tutti::rank() == 0) {
        REFUSED("of which rank 1 holds a copy", x[0] = 5);
        REFUSED("of which rank 1 holds a copy", x.write());
    } else {
        REFUSED("have not been fetched", x.read());
        REFUSED("have not been fetched", Numbers{x});
        REFUSED("writes elements that live on rank 0", x[0] = 5);
    }
    x.slice(0, 5).fetch_to(1);
    if (tutti::rank() == 1) {
        REQUIRE(x[4] == 1);
        REFUSED("have not been fetched", x[5].get());
        REFUSED("writes elements that live on rank 0", x.slice(0, 5).write());
    }

    // Having read an element, or written one, is no licence for later.
    x.fetch_to_all();
    REQUIRE(x[0] == 1);
    ramp(10, 7, x);
    if (tutti::rank() == 0) {
        x[0] = 8;
    } else {
        REFUSED("have not been fetched", x[0].get());
    }
    x.fetch_to_all();
    if (tutti::rank() == 0) {
        REFUSED("holds a copy", x[0] = 9);
    }
    REQUIRE(x[0] == 8);
}

}  // namespace

void check_refusals() {
    refuse_on_any_number_of_ranks();
    if (tutti::ranks() > 1) {
        refuse_between_ranks();
    }
}
