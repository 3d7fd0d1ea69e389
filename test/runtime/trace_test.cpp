// TUTTI_TRACE.
#include <fcntl.h>
#include <malloc.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "kit.hpp"
#include "traces.hpp"

#ifdef TUTTI_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

using testing::ElementsAre;
using testing::HasSubstr;
using tutti::Vector;
using Json = Events::Json;

namespace {

constexpr std::int64_t length = 1000;

template <class Base>
class Traced : public Base {
protected:
    void SetUp() override {
        Base::SetUp();
        Base::set_variable("TUTTI_TRACE", file().c_str());
    }

    std::filesystem::path file() const { return Base::home.path / "trace.json"; }
    Events events() const {
        tutti::shutdown();
        return Events(file());
    }
};

void make_tiny_calls(int count) {
    for (int call = 0, first = 0; call < count; ++call) {
        iota(1, call, &first);
    }
}

using Trace = Traced<ForcedTest>;
using DeviceTrace = Traced<ForcedTest>;
using HostTrace = Traced<HostTest>;

}  // namespace

ON_EVERY_TARGET(Trace);
ON_EVERY_DEVICE(DeviceTrace);

TEST_P(Trace, HasEachCallOnItsLaneAndArrowsForWhatItFollows) {
    Vector<int> x(length);
    Vector<int> y(length);
    Vector<int> z(length);
    iota(length, 0, x);
    iota(length, 1, y);
    axpy(length, 2, x, y);
    axpy(length, 2, x, z);
    iota(length, 3, x);
    EXPECT_EQ(values_of(y).back(), 3 * length - 2);

    const Events trace = events();
    const std::vector<Json> calls = trace.of("call");
    ASSERT_EQ(calls.size(), 5);
    for (const Json& call : calls) {
        EXPECT_EQ(call["name"], on_target(call["args"]["interface"]));
        EXPECT_EQ(call["args"]["context"].begin().value(), length);
        EXPECT_EQ(call["args"]["why"], "forced");
        EXPECT_EQ(call["args"].contains("device"), is_device());
        EXPECT_THAT(trace.lane_of(call),
                    testing::MatchesRegex(is_device() ? "(CUDA|OpenCL) 0: .*" : "(worker|caller) [0-9]+"));
    }
    using Arrow = std::pair<int, int>;
    EXPECT_THAT(trace.arrows(),
                ElementsAre(Arrow(0, 2), Arrow(0, 3), Arrow(0, 4), Arrow(1, 2), Arrow(2, 4), Arrow(3, 4)));
    EXPECT_EQ(trace.overlapping_slices(), 0);
}

TEST_P(Trace, DrawsArrowsOnlyBetweenSlicesThatOverlap) {
    Vector<int> whole(2 * length);
    iota(length, 0, whole.slice(0, length));
    iota(length, 0, whole.slice(length, length));
    Vector<int> sum(2 * length);
    axpy(length, 1, whole.slice(length, length), sum);
    iota(2 * length, 0, whole);
    axpy(length, 1, whole.slice(0, length), sum.slice(length, length));
    using Arrow = std::pair<int, int>;
    EXPECT_THAT(events().arrows(),
                ElementsAre(Arrow(0, 3), Arrow(1, 2), Arrow(1, 3), Arrow(2, 3), Arrow(3, 4)));
}

TEST_P(Trace, KeepsLanesTidyUnderManyThreads) {
    constexpr int rounds = 100;
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
        thread = std::jthread([] {
            const Vector<int> x(length, 1);
            Vector<int> y(length);
            for (int round = 1; round <= rounds; ++round) {
                axpy(length, 1, x, y);
                ASSERT_TRUE(round % 10 != 0 || y.read()[0] == round);
            }
        });
    }
    threads.clear();
    const tutti::Stats stats = tutti::stats();
    const Events trace = events();
    EXPECT_EQ(trace.of("call").size(), 4 * rounds);
    EXPECT_EQ(trace.arrows().size(), 4 * (rounds - 1));
    EXPECT_EQ(trace.overlapping_slices(), 0);
    std::uint64_t bytes = 0;
    for (const Json& copy : trace.of("copy")) {
        bytes += copy["args"]["bytes"].get<std::uint64_t>();
    }
    // A launch pads what it packs.
    EXPECT_NEAR(bytes, stats.bytes_uploaded + stats.bytes_downloaded, 0.05 * bytes);
}

TEST_P(DeviceTrace, SaysForWhatEachCopyWasMade) {
    constexpr std::int64_t many = 1 << 20;
    const Vector<int> x(many, 1);
    std::vector<int> plain(many);
    Vector<int> y(many);
    axpy(many, 1, x, plain);
    iota(many, 0, y);
    EXPECT_EQ(y.read()[5], 5);

    const Events trace = events();
    const Json first_call = trace.of("call").at(0);
    std::multiset<std::string> copies;
    for (const Json& copy : trace.of("copy")) {
        const Json& about = copy["args"];
        EXPECT_EQ(about["bytes"], many * sizeof(int));
        EXPECT_THAT(trace.lane_of(copy), HasSubstr(copy["name"]));
        copies.insert(copy["name"].get<std::string>() + ' ' + about.value("operand", "for") + ' ' +
                      about.value("memory", "the host"));
        EXPECT_EQ(about.value("call", first_call["args"]["id"]), first_call["args"]["id"]);
        // Two readings of a device's clock may differ by some microseconds.
        constexpr std::int64_t slack = 100'000;
        EXPECT_TRUE(copy["name"] == "upload" ? Events::end_of(copy) < Events::start_of(first_call) + slack
                                             : Events::start_of(copy) > Events::end_of(first_call) - slack);
    }
    EXPECT_THAT(copies, ElementsAre("download for the host", "download y pointer", "upload x container",
                                    "upload y pointer"));
}

TEST_F(HostTrace, HasEveryTinyCallInBoundedMemory) {
    make_tiny_calls(5000);
    const std::size_t before = mallinfo2().uordblks;
    Vector<int> y(1);
    const Vector<int> x(1);
    for (int call = 0; call < 10'000; ++call) {
        axpy(1, 1, x, y);
        if (call % 100 == 0) {
            tutti::wait();
        }
    }
    tutti::wait();
    EXPECT_LT(mallinfo2().uordblks, before + (1U << 20U));
    tutti::shutdown();
    std::ifstream lines(file());
    int calls = 0;
    for (std::string line; std::getline(lines, line);) {
        calls += line.starts_with(R"({"ph":"X","cat":"call")") ? 1 : 0;
    }
    EXPECT_EQ(calls, 15'000);
}

TEST_F(HostTrace, ShowsPreparingNestedCallsAndFailures) {
    Kit& outer = Kit::make("outer", {parameter("y", TUTTI_READWRITE)})
                     .add("outer_cpu", TUTTI_CPU,
                          [](Arguments) {
                              make_tiny_calls(1);
                              throw std::runtime_error("a \"bad\"\nday");
                          })
                     .prepare([](Arguments) {}, {})
                     .done();
    Vector<int> y(1);
    outer.call({tutti::Operand<int>(y).vector(1)});
    EXPECT_THAT(error_from(tutti::wait), HasSubstr("day"));

    const Events trace = events();
    const std::vector<Json> calls = trace.of("call");
    ASSERT_EQ(calls.size(), 2);
    EXPECT_EQ(calls[0]["args"]["error"], "outer: variant 'outer_cpu' failed: a \"bad\"\nday");
    EXPECT_EQ(calls[1]["args"]["nested"], true);
    EXPECT_EQ(calls[1]["tid"], calls[0]["tid"]);
    EXPECT_LE(Events::end_of(calls[1]), Events::end_of(calls[0]));
    EXPECT_EQ(trace.of("prepare").at(0)["name"], "prepare outer_cpu");
    EXPECT_EQ(trace.overlapping_slices(), 0);
}

TEST_F(HostTrace, KeepsNamesAsText) {
    int first = 0;
    Kit::make("a\"b\\<c>", {parameter("y", TUTTI_READWRITE)})
        .add("\xff\t\"one", TUTTI_CPU, [](Arguments) {})
        .done()
        .call({tutti::Operand<int>(&first).vector(1)});
    const Json call = events().of("call").at(0);
    EXPECT_EQ(call["name"], "\uFFFD\t\"one");
    EXPECT_EQ(call["args"]["interface"], "a\"b\\<c>");
}

TEST_F(HostTrace, ReplacesAnOlderFileButGoesOnAfterARestart) {
    std::ofstream(file()) << std::string(1 << 20, 'x');
    make_tiny_calls(2);
    EXPECT_EQ(events().of("call").size(), 2);
    make_tiny_calls(3);
    EXPECT_EQ(events().of("call").size(), 5);
    EXPECT_EQ(events().of("end").size(), 1);
}

TEST_F(HostTrace, LeavesAloneTheFileThatAnotherProcessIsWriting) {
    std::ofstream(file()) << "theirs";
    const int theirs = open(file().c_str(), O_RDONLY);
    ASSERT_EQ(flock(theirs, LOCK_EX), 0);
    testing::internal::CaptureStderr();
    make_tiny_calls(2);
    tutti::shutdown();
    close(theirs);
    const std::filesystem::path own = home.path / ("trace." + std::to_string(getpid()) + ".json");
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr(own));
    EXPECT_EQ(content_of(file()), "theirs");
    EXPECT_EQ(Events(own).of("call").size(), 2);
}

TEST_F(HostTrace, GivesAForkedChildAFileThoughItsParentHasLetGo) {
    make_tiny_calls(2);
    tutti::shutdown();
    // A parent that has exited holds no lock.
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
        std::error_code gone;
        if (std::filesystem::equivalent(entry, file(), gone)) {
            ASSERT_EQ(flock(std::stoi(entry.path().filename()), LOCK_UN), 0);
        }
    }
    const pid_t child = fork();
    if (child == 0) {
        make_tiny_calls(3);
        tutti::shutdown();
        _exit(0);
    }
    ASSERT_EQ(waitpid(child, nullptr, 0), child);
    EXPECT_EQ(Events(file()).of("call").size(), 2);
    EXPECT_EQ(Events(home.path / ("trace." + std::to_string(child) + ".json")).of("call").size(), 3);
}

TEST_F(HostTrace, GivesEachRankAFile) {
    set_variable("OMPI_COMM_WORLD_SIZE", "4");
    set_variable("OMPI_COMM_WORLD_RANK", "3");
    make_tiny_calls(1);
    tutti::shutdown();
    EXPECT_EQ(Events(home.path / "trace.rank3.json").of("call").size(), 1);
}

TEST_F(HostTrace, RefusesWhatIsNoFileToWrite) {
    set_variable("TUTTI_TRACE", "1");
    EXPECT_EQ(error_from(tutti::start),
              "TUTTI_TRACE is '1'; set it to the name of a file, such as trace.json");
    set_variable("TUTTI_TRACE", (home.path / "missing/trace.json").c_str());
    EXPECT_THAT(error_from(tutti::start),
                testing::EndsWith("missing/trace.json': No such file or directory"));
    set_variable("TUTTI_TRACE", "/dev/null");
    EXPECT_EQ(error_from(tutti::start), "TUTTI_TRACE: cannot write '/dev/null': it is not a plain file");
    set_variable("TUTTI_TRACE", "off");
    make_tiny_calls(1);
    EXPECT_FALSE(std::filesystem::exists("off"));
}

#ifdef TUTTI_HAS_CUDA
using CudaTrace = Traced<TargetTest>;
INSTANTIATE_TEST_SUITE_P(On, CudaTrace, testing::Values(TUTTI_CUDA), name_of_target);

TEST_P(CudaTrace, TimesKernelsThatWereLeftRunningByTheDevicesClock) {
    Kit& kit =
        Kit::make("doze", {parameter("y", TUTTI_READWRITE)})
            .add_native("doze_cuda", TUTTI_CUDA,
                        [](Arguments) {
                            const auto doze = [](void*) {
                                std::this_thread::sleep_for(std::chrono::milliseconds(30));
                            };
                            EXPECT_EQ(cudaLaunchHostFunc(tutti::cuda_stream(), doze, nullptr), cudaSuccess);
                        })
            .enqueues()
            .done();
    // No call is timed for the models, and the run outlasts a reading of the clock.
    set_variable("TUTTI_LEARN", "off");
    Vector<int> y(1);
    for (int call = 0; call < 30; ++call) {
        kit.call({tutti::Operand<int>(y).vector(1)});
    }
    const Events trace = events();
    const std::vector<Json> calls = trace.of("call");
    ASSERT_EQ(calls.size(), 30);
    for (const Json& call : calls) {
        EXPECT_GE(call["dur"], 29'000);
    }
    EXPECT_LE(Events::end_of(calls.back()), Events::start_of(trace.of("end").at(0)));
    EXPECT_EQ(trace.overlapping_slices(), 0);
}
#endif
