// Components made at run time, with tables like the glue's, so that the runtime is tested on its own.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "fixture.hpp"

using Arguments = const tutti_argument*;
using Body = std::function<void(Arguments)>;
using Calls = std::map<std::string, std::uint64_t>;

template <class T>
T* elements(const tutti_argument& argument) {
    return static_cast<T*>(argument.data);
}

template <class T>
tutti_argument value(const T& of) {
    return tutti_value_argument(&of, sizeof of);
}

inline tutti_parameter parameter(const char* name, tutti_access access, bool has_stride = false) {
    return {name, access, TUTTI_PLAIN, 0, has_stride ? 1 : 0};
}

/// Like glue, it is never destroyed.
class Kit {
public:
    static Kit& make(const std::string& name, std::vector<tutti_parameter> parameters);

    /// `body` is written for the host. On a device it runs on copies of the operands that it is handed there.
    Kit& add(const std::string& name, tutti_target target, const Body& body);
    /// `body` gets the device's own addresses.
    Kit& add_native(const std::string& name, tutti_target target, Body body);
    /// One variant for each target, named <interface>_cpu, _openmp, _cuda and _opencl.
    Kit& add_everywhere(const Body& body);
    /// For the variant added last.
    Kit& prepare(Body body, std::vector<std::size_t> inputs);
    Kit& enqueues();
    Kit& kernels(const char* source);
    Kit& fingerprint(const char* hash);
    Kit& constraints(const char* text, int (*suits_platform)() = nullptr);
    /// Announces the interface, once it has all its variants.
    Kit& done();

    /// The context is the first operand's number of elements.
    void call(std::vector<tutti_argument> arguments, const unsigned char* allowed = nullptr);

    const tutti_interface& interface() const { return interface_; }

private:
    std::deque<std::string> names_;
    std::vector<tutti_parameter> parameters_;
    std::vector<tutti_variant> variants_;
    std::deque<std::vector<std::size_t>> prepare_inputs_;
    std::deque<tutti_opencl> opencl_;
    void* state_ = nullptr;
    tutti_interface interface_{};
};

/// y = a * x + y on ints, with a variant for every target.
void axpy(std::int64_t n, int a, tutti::Operand<const int> x, tutti::Operand<int> y);
/// y[i] = first + i, declared `overwrite`.
void iota(std::int64_t n, int first, tutti::Operand<int> y);
/// m[r][c] += amount. `bump` is told the stride, and `bump_packed` is not.
void bump(std::int64_t rows, std::int64_t cols, std::int64_t stride, int amount, tutti::Operand<int> m);
void bump_packed(std::int64_t rows, std::int64_t cols, int amount, tutti::Operand<int> m);

template <class Container>
std::vector<int> values_of(const Container& container) {
    const auto view = container.read();
    return {view.begin(), view.end()};
}

/// The four components above use their variant for the test's target.
class ForcedTest : public TargetTest {
protected:
    void SetUp() override {
        TargetTest::SetUp();
        std::string names;
        for (const char* interface : {"axpy", "iota", "bump", "bump_packed"}) {
            names += on_target(interface) + ',';
        }
        set_variable("TUTTI_VARIANT", names.c_str());
    }
};
