// The ways in which a program may hold a call's operands.
#pragma once

#include <tutti/vector.hpp>

#include <algorithm>
#include <utility>

#include "workload.hpp"

inline constexpr int spoilt = 12345678;

template <class T>
std::vector<double> take_elements(std::vector<T>& result) {
    std::vector<double> taken(result.begin(), result.end());
    std::ranges::fill(result, spoilt);
    return taken;
}

inline std::vector<double> take_elements(tutti::Vector<double>& result) {
    const auto elements = result.write();
    std::vector<double> taken(elements.begin(), elements.end());
    std::fill(elements.begin(), elements.end(), spoilt);
    return taken;
}

/// Owns some operands. `make_call` takes them, and `result` is the member that it writes.
template <class Operands, class Call, class Result>
class JobOn : public Job {
public:
    JobOn(Operands operands, Call make_call, Result Operands::* result)
        : operands_(std::move(operands)), call_(std::move(make_call)), result_(result) {}

    void call() override { std::invoke(call_, operands_); }
    std::vector<double> take_result() override { return take_elements(operands_.*result_); }

private:
    Operands operands_;
    Call call_;
    Result Operands::* result_;
};

template <class Operands, class Call, class Result>
std::shared_ptr<Job> job_on(Operands operands, Call make_call, Result Operands::* result) {
    return std::make_shared<JobOn<Operands, Call, Result>>(std::move(operands), std::move(make_call), result);
}

/// Containers that the host has rewritten before each call, and whose result it reads after.
template <class Call>
class RewrittenJob : public Job {
public:
    RewrittenJob(const std::vector<double>& input, std::size_t results, Call make_call)
        : input_(input), result_(results), call_(std::move(make_call)) {}

    /// Taking the view is what drops a device's copy.
    void prepare() override { const auto rewritten = input_.write(); }

    void call() override {
        call_(input_, result_);
        const auto fetched = result_.read();
    }

    std::vector<double> take_result() override { return take_elements(result_); }

private:
    tutti::Vector<double> input_;
    tutti::Vector<double> result_;
    Call call_;
};
