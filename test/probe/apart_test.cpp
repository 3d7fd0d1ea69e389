#include "probe/program/apart.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "support/clock.hpp"

using namespace tutti::runtime;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

class Apart : public testing::Test {
protected:
    std::string fault_of(const std::function<void(const Send&)>& work, Seconds for_message = 60) {
        const Send receive = [&](const std::string& message) { received.push_back(message); };
        return run_apart(work, receive, {now() + 60, for_message}).value_or("none");
    }

    std::vector<std::string> received;
};

}  // namespace

TEST_F(Apart, MessagesOfAnyLengthArriveWhole) {
    const std::string large(300000, 'x');
    EXPECT_EQ(fault_of([&](const Send& send) {
                  send("one\nline");
                  send(large);
              }),
              "none");
    EXPECT_THAT(received, ElementsAre("one\nline", large));
}

TEST_F(Apart, WhatCameBeforeACrashIsKept) {
    EXPECT_THAT(fault_of([](const Send& send) {
                    send("before");
                    std::raise(SIGKILL);
                }),
                HasSubstr("it crashed"));
    EXPECT_THAT(received, ElementsAre("before"));
}

TEST_F(Apart, AnExitWithSuccessIsStillAFault) {
    EXPECT_EQ(fault_of([](const Send&) { _exit(0); }), "it ended its process");
}

TEST_F(Apart, AHangIsCutShort) {
    EXPECT_THAT(fault_of([](const Send&) { pause(); }, 0.05), HasSubstr("it was stopped"));
}
