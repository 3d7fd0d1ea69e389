#pragma once

#include <cstddef>
#include <tutti/vector.hpp>

#define MOST_BODIES (1 << 10)

namespace physics {

using real = double;
using Reals = real*;
constexpr int fewest_bodies = 4;

struct Body {
    real place;
    real speed;
};

#pragma tutti interface inout(bodies[n]) range(n : fewest_bodies, MOST_BODIES) split(n) flops(2 * n)
void advance(std::size_t n, const Body& push, Body* bodies) noexcept;

#pragma tutti interface in(bodies[n])out(places[n]) feature(pairs : n* n) tolerance(1e-9)
real scale(int n, const Body* bodies, Reals places);

#pragma tutti interface range(all : 1, 64)
void halve(tutti::Vector<real>& all);

}  // namespace physics

namespace other {

#pragma tutti interface inout(x[rows][cols]) stride(x : width) partition(x : 1, 2)
void scale(int rows, int cols, int width, int* x);

}  // namespace other

#pragma tutti interface in(x[n])out(sum) instances(int; float) range(n : 1, 100) split(n) reduce(+ : sum)
template <class T>
void add_up(int n, const T* x, T* sum);

#pragma tutti interface out(x[n])
template <typename T>
void set_all(int n, T value, T* x);
