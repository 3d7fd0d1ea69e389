// The name of each function says whether it writes a global.
#include <algorithm>
#include <atomic>
#include <complex>
#include <cstdio>
#include <fstream>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace {

struct Body {
    double place;
    double speed;
};

Body* bodies;
Body sun;
double total;
double even[4];
double odd[4];
std::vector<double> history;
std::map<int, double> by_step;
std::complex<double> phase;
std::atomic<int> calls;
std::mutex lock;
std::string title;
std::ofstream diary;
std::FILE* errors;

void push(Body* body) {
    body->place += 1;
}

void add_one(double& sum) {
    sum += 1;
}

double energy_of(const Body& body) {
    return body.speed * body.speed;
}

}  // namespace

#pragma tutti interface
void writes_through_a_pointer(int n) {
    push(bodies + n);
}

#pragma tutti interface
void writes_a_struct(int n) {
    push(n > 0 ? &sun : nullptr);
}

#pragma tutti interface
void writes_by_reference(int n) {
    if (n > 0) {
        add_one(total);
    }
}

#pragma tutti interface
void writes_either(int n) {
    double* next = n % 2 == 0 ? even : odd;
    next[0] += 1;
}

#pragma tutti interface
void writes_by_a_method(int n) {
    history.push_back(n);
}

#pragma tutti interface
void writes_by_an_operator(int n) {
    phase += n;
}

#pragma tutti interface
void writes_a_map(int n) {
    by_step.emplace(n, 1);
}

#pragma tutti interface
void writes_by_iterators(int n) {
    std::fill(history.begin(), history.end(), n);
}

#pragma tutti interface
void writes_in_a_loop(int n) {
    for (double& value : history) {
        value += n;
    }
}

#pragma tutti interface
double reads_only(int n) {
    const std::lock_guard<std::mutex> guard(lock);
    ++calls;
    title += ".";
    diary << total << phase;
    std::fprintf(errors, "%g", total);
    std::vector<double> own = history;
    own.emplace_back(total);
    const Body copy = sun;
    double sum = history[n] + history.at(0) + std::max(total, odd[n]) + energy_of(bodies[n]) + copy.place;
    for (const double value : history) {
        sum += value;
    }
    return sum + phase.real() + *std::max_element(own.begin(), own.end());
}
