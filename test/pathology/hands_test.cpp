// The dealing of tiles, to made-up ranks.
#include "hands.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <queue>
#include <random>

namespace {

struct Game {
    long tiles;
    int window;
    std::vector<double> seconds_a_tile;  ///< by rank
    bool in_bursts;

    double ideal_seconds() const {
        double rate = 0;
        for (const double pace : seconds_a_tile) {
            rate += 1 / pace;
        }
        return static_cast<double>(tiles) / rate;
    }
};

struct Played {
    double seconds = 0;
    std::vector<long> results;
};

/// In bursts, a rank finishes all that it held when it last ran out, at once.
Played play(const Game& game) {
    const auto ranks = static_cast<int>(game.seconds_a_tile.size());
    pathology::Hands hands(game.tiles, game.window, ranks);
    std::vector<int> waiting(ranks);
    std::vector<int> running(ranks);
    using End = std::pair<double, int>;
    std::priority_queue<End, std::vector<End>, std::greater<>> ends;
    Played played;
    while (true) {
        while (const std::optional<int> rank = hands.deal(played.seconds)) {
            EXPECT_LE(++waiting[*rank] + running[*rank], game.window);
        }
        for (int rank = 0; rank < ranks; ++rank) {
            if (running[rank] == 0 && waiting[rank] > 0) {
                running[rank] = game.in_bursts ? waiting[rank] : 1;
                waiting[rank] -= running[rank];
                for (int tile = 0; tile < running[rank]; ++tile) {
                    ends.emplace(played.seconds + running[rank] * game.seconds_a_tile[rank], rank);
                }
            }
        }
        if (ends.empty()) {
            return played;
        }
        const auto [time, rank] = ends.top();
        ends.pop();
        played.seconds = time;
        --running[rank];
        played.results.push_back(hands.take_back(rank, time));
    }
}

}  // namespace

TEST(TileHands, LikeRanksEndTogetherThoughTheirResultsComeInBursts) {
    for (long tiles = 96; tiles <= 240; ++tiles) {
        const Game game = {tiles, 12, {1, 1.01, 0.99, 1.02}, true};
        EXPECT_LE(play(game).seconds, game.ideal_seconds() + 1.5) << tiles << " tiles";
    }
}

TEST(TileHands, ASlowRankDoesNotHoldUpTheEnd) {
    for (long tiles = 200; tiles <= 300; ++tiles) {
        const Game game = {tiles, 8, {1, 1, 5}, true};
        EXPECT_LE(play(game).seconds, game.ideal_seconds() + 5) << tiles << " tiles";
    }
}

TEST(TileHands, EveryTileIsDealtOnce) {
    std::mt19937 random(1);
    const auto up_to = [&](int most) { return std::uniform_int_distribution(1, most)(random); };
    for (int round = 0; round < 500; ++round) {
        Game game = {up_to(300) - 1, up_to(16), std::vector<double>(up_to(6)), up_to(2) == 1};
        std::ranges::generate(game.seconds_a_tile, [&] { return 0.1 * up_to(round % 50 + 1); });
        std::vector<long> all(game.tiles);
        std::iota(all.begin(), all.end(), 0);
        std::vector<long> results = play(game).results;
        std::ranges::sort(results);
        ASSERT_EQ(results, all) << "round " << round;
    }
}
