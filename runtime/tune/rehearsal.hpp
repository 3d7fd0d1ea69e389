// Has an interface called at a point of its ranges, and examines that call in place of running it.
#pragma once

#include "call/entrance.hpp"
#include "tune/method.hpp"

namespace tutti::runtime {

class Rehearsal final : public Interceptor {
public:
    Rehearsal(const tutti_training& plan, Examiner& examiner, Method& method)
        : plan_(plan), examiner_(examiner), method_(method) {}

    Finding measure(const Values& values, const Limits& limits);

    /// Whether constraints kept some variant from the last point measured.
    bool was_refused() const { return std::ranges::count(refused_, true) > 0; }
    /// Whether they would allow one of those variants here. It costs as much as making the inputs.
    bool admits_refused(const Values& values, const Limits& limits);

    std::string place_of(const Values& values) const;

    bool wants(const tutti_interface& interface) const override { return &interface == plan_.interface; }
    void take(const Invocation& invocation) override;

private:
    void call_at(const Values& values, const Limits& limits);

    const tutti_training& plan_;
    Examiner& examiner_;
    Method& method_;
    Limits limits_;
    std::string place_;
    bool is_probing_ = false;
    bool admits_ = false;
    std::vector<bool> refused_;
    Finding finding_;
};

}  // namespace tutti::runtime
