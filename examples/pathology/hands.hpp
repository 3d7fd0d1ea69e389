// Which rank gets the next tile. It needs no MPI and no clock.
//
// A rank's tiles advance together, so its results come in bursts, and the first to ask would take all that
// are left. So a rank is passed over if the others would be through with them before it had finished one.
#pragma once

#include <deque>
#include <optional>
#include <vector>

namespace pathology {

class Hands {
public:
    Hands(long tiles, int window, int ranks) : tiles_(tiles), window_(window), hands_(ranks) {}

    long dealt() const { return dealt_; }

    /// The rank that has just been given tile dealt() - 1, if any. Times count from the start.
    std::optional<int> deal(double now_s);

    /// Returns the tile: ranks finish theirs in the order in which they got them.
    long take_back(int rank, double now_s);

private:
    struct Held {
        long tile;
        double since_s;
    };

    struct Hand {
        std::deque<Held> held;
        long finished = 0;
        double summed_holding_s = 0;  ///< of those finished
    };

    double seconds_a_tile(const Hand& hand) const;
    static double end_of_one_more(const Hand& hand, double pace, double now_s);
    /// Of the tiles not yet dealt. `usual_pace` stands in for ranks that have finished none.
    bool would_all_be_done(double end_s, double usual_pace, double now_s) const;

    long tiles_;
    int window_;
    std::vector<Hand> hands_;
    long dealt_ = 0;
};

}  // namespace pathology
