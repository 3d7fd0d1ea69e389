// TUTTI_EXPLAIN.
#include <thread>

#include "gate.hpp"

using testing::ContainsRegex;
using testing::HasSubstr;
using tutti::Vector;

namespace {

template <class Base>
class Explained : public Base {
protected:
    /// All that is printed from the runtime's start to its stop.
    std::string explanation_of(const std::function<void()>& program) {
        tutti::shutdown();
        Base::set_variable("TUTTI_EXPLAIN", "1");
        testing::internal::CaptureStderr();
        program();
        tutti::shutdown();
        return testing::internal::GetCapturedStderr();
    }
};

using Explain = Explained<HostTest>;
using DeviceExplain = Explained<TargetTest>;

Body sleeping(int milliseconds) {
    return [=](Arguments) { std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds)); };
}

void call_on(Kit& kit, std::int64_t count, const unsigned char* allowed = nullptr) {
    std::vector<int> y(static_cast<std::size_t>(count));
    kit.call({tutti::Operand<int>(y).vector(count)}, allowed);
}

int count_of(const std::string& part, const std::string& text) {
    int count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

}  // namespace

ON_EVERY_DEVICE(DeviceExplain);

TEST_F(Explain, SaysNothingUnlessAsked) {
    testing::internal::CaptureStderr();
    Vector<int> y(4);
    iota(4, 0, y);
    tutti::shutdown();
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(Explain, PricesEachVariantOrRulesItOutAndSaysWhatHappened) {
    Kit& kit = Kit::make("nap", {parameter("y", TUTTI_READWRITE)})
                   .add("nap_long", TUTTI_CPU, sleeping(100))
                   .add("nap_short", TUTTI_CPU, sleeping(2))
                   .add("nap_even", TUTTI_CPU, sleeping(0))
                   .constraints("n % 2 == 0")
                   .add("nap_gpu", TUTTI_OPENCL, sleeping(0))
                   .done();
    const std::array<unsigned char, 4> allowed = {1, 1, 0, 1};
    for (const char* variant : {"nap_long", "nap_short"}) {
        const tutti::OnlyVariant only(variant);
        for (int run = 0; run < 4; ++run) {
            call_on(kit, 101, allowed.data());
        }
    }
    set_variable("TUTTI_LEARN", "off");
    const std::string text = explanation_of([&] {
        for (int run = 0; run < 7; ++run) {
            call_on(kit, 101 + 2 * run, allowed.data());
        }
    });
    EXPECT_THAT(text,
                testing::StartsWith(
                    "tutti: decision 1: nap(n=101) goes to nap_short, which is predicted to finish first\n"));
    EXPECT_THAT(text, ContainsRegex("\n +variant +on +queue +dispatch +transfer +set-up +run +total\n"));
    EXPECT_THAT(text, ContainsRegex("\n    nap_long +1 core +- +[^ ]+( .?.s)? +- +- +[1-9][0-9][0-9] ms "));
    EXPECT_THAT(text, ContainsRegex("\n  \\* nap_short +1 core .* ms +within a factor of"));
    EXPECT_THAT(
        text, ContainsRegex("nap_even +ruled out: the arguments do not meet its constraints: n % 2 == 0\n"));
    EXPECT_THAT(text, ContainsRegex("nap_gpu +ruled out: no OpenCL device is in use"));
    EXPECT_THAT(text,
                ContainsRegex("\ntutti: decision 1: it ran for [0-9.]+ ms \\(predicted: [0-9.]+ ms\\)"));
    EXPECT_EQ(count_of(" goes to ", text), 1);
    EXPECT_THAT(text, ContainsRegex("\n  1 +nap\\(n=101\\.\\.113\\) +nap_short +fastest +7 "));
}

TEST_F(Explain, NamesWhatForcedAVariantAndAdmitsIgnorance) {
    set_variable("TUTTI_VARIANT", "axpy_openmp");
    const std::string text = explanation_of([] {
        Vector<int> x(4);
        Vector<int> y(4);
        iota(4, 0, x);
        axpy(4, 1, x, y);
        const tutti::OnlyVariant only("iota_openmp");
        iota(4, 0, x);
    });
    EXPECT_THAT(text,
                HasSubstr("iota(n=4) goes to iota_cpu, as the safest, since too little has been measured\n"));
    EXPECT_THAT(text, ContainsRegex("\\? +\\? +never timed\n"));
    EXPECT_THAT(text, HasSubstr("axpy(n=4) goes to axpy_openmp, as it was told to\n"));
    EXPECT_THAT(text, ContainsRegex("axpy_cpu +ruled out: TUTTI_VARIANT rules it out\n"));
    EXPECT_THAT(text, ContainsRegex("iota_cpu +ruled out: a tutti::OnlyVariant rules it out\n"));
}

TEST_F(Explain, CountsCallsThatWouldHaveTakenAShortcut) {
    set_variable("TUTTI_VARIANT", "iota_cpu");
    const std::string text = explanation_of([] {
        for (int call = 0, first = 0; call < 5000; ++call) {
            iota(1, call, &first);
        }
    });
    EXPECT_THAT(text, ContainsRegex("iota\\(n=1\\) +iota_cpu +forced +5000 "));
}

TEST_F(Explain, TellsACrowdsExperimentsFromItsStrategy) {
    set_variable("TUTTI_SCHED", "heft");
    const std::string text = explanation_of([] {
        std::vector<Vector<int>> all(40, Vector<int>(4));
        for (Vector<int>& one : all) {
            iota(4, 0, one);
        }
    });
    EXPECT_THAT(text,
                testing::StartsWith("tutti: decision 1: iota(n=4) goes to iota_cpu, to learn its time\n"));
}

TEST_F(Explain, TellsOfAFailure) {
    Gate gate;
    gate.open();
    Kit& faulty = faulty_kit(TUTTI_CPU, gate, "no luck");
    const std::string text =
        explanation_of([&] { EXPECT_THAT(error_from([&] { call_on(faulty, 1); }), HasSubstr("no luck")); });
    EXPECT_THAT(text, HasSubstr("decision 1: it failed: faulty: variant 'faulty_one' failed: no luck\n"));
    EXPECT_THAT(text, testing::EndsWith(" 1 failed\n"));
}

TEST_F(Explain, StopsPrintingDecisionsButNotCountingThem) {
    static const std::array<tutti_context_item, 1> context = {{{"mode", TUTTI_CATEGORY}}};
    static void* state = nullptr;
    static tutti_interface modal =
        Kit::make("modal", {}).add("modal_one", TUTTI_CPU, [](Arguments) {}).done().interface();
    modal.context = context.data();
    modal.state = &state;
    const std::string text = explanation_of([] {
        for (int call = 0; call < 1200; ++call) {
            const double mode = call;
            TUTTI_CALL(&modal, nullptr, &mode, nullptr);
        }
    });
    EXPECT_EQ(count_of(" goes to ", text), 1000);
    EXPECT_THAT(text, ContainsRegex("later +modal\\(mode=1000\\.\\.1199\\) +modal_one +only one +200 "));
}

TEST_P(DeviceExplain, RulesOutOtherMemoryForANestedCall) {
    Kit& inner = Kit::make("inner", {parameter("y", TUTTI_READWRITE)})
                     .add("inner_cpu", TUTTI_CPU, sleeping(0))
                     .add("inner_device", target(), sleeping(0))
                     .done();
    Kit& outer = Kit::make("outer", {parameter("y", TUTTI_READWRITE)})
                     .add("outer_cpu", TUTTI_CPU, [&](Arguments) { call_on(inner, 1); })
                     .done();
    const std::string text = explanation_of([&] { call_on(outer, 1); });
    EXPECT_THAT(text, HasSubstr("inner(n=1) goes to inner_cpu, the only one that can run it\n"));
    EXPECT_THAT(text, ContainsRegex("inner_device +ruled out: a call inside a variant stays in"));
}

TEST_P(DeviceExplain, PredictsAndReportsTransfers) {
    constexpr std::int64_t many = 1 << 18;
    const tutti::OnlyVariant only(on_target("axpy"));
    const std::string text = explanation_of([] {
        const std::vector<int> x(many);
        std::vector<int> y(many);
        axpy(many, 1, x, y);
        Vector<int> kept(many, 1);
        const Vector<int> step(many, 1);
        axpy(many, 1, step, kept);
        EXPECT_EQ(kept.read()[0], 2);
    });
    EXPECT_THAT(text, ContainsRegex("\\* axpy_[a-z]+ +[a-z]+: .*  - +[0-9.]+ [^ ]+ +[0-9.]+ [^ ]+ +- +\\? "));
    EXPECT_THAT(text, ContainsRegex("decision 1: it ran .*; it needed 3 copies of 3 MiB in "));
    EXPECT_THAT(text, ContainsRegex("forced +2 .* 5 copies of 5 MiB in "));
    EXPECT_THAT(text, HasSubstr("a split call's results: 1 copy of 1 MiB in "));
}
