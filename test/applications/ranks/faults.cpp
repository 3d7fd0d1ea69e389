// The last rank goes wrong, while the others wait for what it should have computed.
#include <stdexcept>

#include "checks.hpp"

void commit_fault(const std::string& name) {
    const bool is_culprit = tutti::rank() == last_rank();
    if (name == "idle" && is_culprit) {
        return;
    }
    Numbers x(Home(0), 20, 1), y(Home(last_rank()), 20);
    int n = 20;
    if (name == "throw") {
        before_adding = [] { throw std::runtime_error("out of luck"); };
    } else if (name == "exit") {
        before_adding = [] { std::exit(0); };
    } else if (name == "nested") {
        before_adding = [] { tutti::broadcast(1); };
    } else if (name == "no_variant") {
        n = 13;
    } else if (name == "extent") {
        n = is_culprit ? 19 : 20;
    } else if (name == "stride") {
        copy_column(is_culprit ? 3 : 2, x, y);
    } else if (name == "order" && is_culprit) {
        x.fetch_to_all();
    } else if (name == "uncaught" && is_culprit) {
        x.read();
    } else if (name == "early" && is_culprit) {
        return;
    }
    add(n, x, y);
    y.fetch_to_all();
    std::printf("the result is %u\n", y[0].get());
}
