// Every rank plays the same random program twice over: on containers with homes, and on plain arrays of its
// own.
#include <numeric>
#include <optional>
#include <random>

#include "checks.hpp"
#include "gpu_rows.hpp"

CopyRows copy_gpu_rows = nullptr;

namespace {

constexpr int rows = 24;
constexpr int cols = 160;
constexpr int tables = 3;

/// The model knows the homes too, so that outputs can be chosen to have one.
struct Model {
    std::vector<unsigned> values = std::vector<unsigned>(rows * cols);
    std::vector<int> homes = std::vector<int>(rows * cols);
};

struct Patch {
    int table, row, col, height, width;

    int at(int index) const { return (row + index / width) * cols + col + index % width; }
    int size() const { return height * width; }
};

class Program {
public:
    Program(unsigned seed, const std::string& target)
        : shared_(seed), own_(seed * 100 + tutti::rank()), target_(target) {
        const Home homes[tables] = {Home(0), Home(last_rank()), Home::blocks()};
        for (int table = 0; table < tables; ++table) {
            real_[table] = Table(homes[table], rows, cols);
            note_home({table, 0, 0, rows, cols}, homes[table]);
        }
    }

    /// Steps that never wait let calls and transfers pile up.
    void take_step(bool may_wait) {
        using Action = void (Program::*)();
        static constexpr Action without_waiting[] = {&Program::call_on_tiles, &Program::call_on_tiles,
                                                     &Program::call_on_rows, &Program::overwrite,
                                                     &Program::move_home};
        static constexpr Action waiting[] = {&Program::call_for_all, &Program::call_inline,
                                             &Program::write_on_host, &Program::fill, &Program::fetch};
        const bool waits = may_wait && below(2) == 0;
        (this->*(waits ? waiting : without_waiting)[below(5)])();
    }

    void compare_all() {
        for (int table = 0; table < tables; ++table) {
            real_[table].fetch_to_all();
            compare({table, 0, 0, rows, cols});
        }
    }

private:
    int below(int limit) { return static_cast<int>(shared_() % limit); }

    /// Coarse, so that the same patches come up again, and their copies are reused.
    Patch any_patch(int table, int height, int width) {
        return {table, below((rows - height) / 4 + 1) * 4, below((cols - width) / 40 + 1) * 40, height,
                width};
    }
    Patch any_patch() {
        const int height = 4 << below(3);
        const int width = 40 << below(3);
        return any_patch(below(tables), height, width);
    }
    Patch beside(const Patch& other) {
        return any_patch((other.table + 1 + below(tables - 1)) % tables, other.height, other.width);
    }

    Patch patch_with_one_home() {
        while (true) {
            const Patch patch = any_patch();
            bool has_one = true;
            for (int index = 0; index < patch.size(); ++index) {
                has_one = has_one && model_[patch.table].homes[patch.at(index)] == home_of(patch);
            }
            REQUIRE(tile(patch).home() == (has_one ? std::optional(home_of(patch)) : std::nullopt));
            if (has_one || below(50) == 0) {
                return has_one ? patch : Patch{patch.table, patch.row, patch.col, 1, 40};
            }
        }
    }
    Patch row_with_one_home() {
        Patch patch = patch_with_one_home();
        patch.height = 1;
        return patch;
    }

    int home_of(const Patch& patch) const { return model_[patch.table].homes[patch.at(0)]; }
    unsigned& expected(const Patch& patch, int index) { return model_[patch.table].values[patch.at(index)]; }
    tutti::Tile<unsigned> tile(const Patch& patch) {
        return real_[patch.table].tile(patch.row, patch.col, patch.height, patch.width);
    }
    tutti::Slice<unsigned> line(const Patch& patch) {
        return real_[patch.table].row(patch.row).slice(patch.col, patch.width);
    }

    void note_home(const Patch& patch, const Home& home) {
        const std::vector<Home::Block> blocks = home.divide(patch.height);
        for (int rank = 0; rank < tutti::ranks(); ++rank) {
            for (std::size_t index = 0; index < blocks[rank].count * patch.width; ++index) {
                model_[patch.table].homes[patch.at(blocks[rank].first * patch.width + index)] = rank;
            }
        }
    }

    void compare_on_gpu(const Patch& patch) {
        const auto view = tile(patch).cuda_read();
        std::vector<unsigned> values(patch.size());
        copy_gpu_rows(values.data(), patch.width, view.data(), view.row_stride(), patch.height, patch.width);
        for (int index = 0; index < patch.size(); ++index) {
            REQUIRE(values[index] == expected(patch, index));
        }
    }

    void compare(const Patch& patch) {
        if (takes_gpu_view()) {
            return compare_on_gpu(patch);
        }
        const auto view = tile(patch).read();
        for (int index = 0; index < patch.size(); ++index) {
            REQUIRE(view(index / patch.width, index % patch.width) == expected(patch, index));
        }
    }

    /// Ranks choose differently.
    tutti::OnlyVariant some_variant(const std::string& interface) {
        return tutti::OnlyVariant(interface + (has_device() && own_() % 3 != 0 ? "_" + target_ : "_cpu"));
    }
    bool has_device() const { return target_ != "host"; }
    bool takes_gpu_view() { return target_ == "cuda" && own_() % 2 == 0; }

    void call_on_tiles() {
        const Patch y = patch_with_one_home();
        const Patch x = beside(y);
        const tutti::OnlyVariant only = some_variant("blend");
        blend(y.height, y.width, tile(x), tile(y));
        for (int index = 0; index < y.size(); ++index) {
            expected(y, index) = 3 * expected(y, index) + expected(x, index);
        }
    }

    void call_on_rows() {
        const Patch y = row_with_one_home();
        const Patch x = beside(y);
        const unsigned a = shared_();
        if (has_device() && own_() % 2 == 0) {
            const tutti::OnlySplit split(std::vector<tutti::Part>{{"axpy_cpu", 1}, {"axpy_" + target_, 1}});
            axpy(y.width, a, line(x), line(y));
        } else {
            axpy(y.width, a, line(x), line(y));
        }
        for (int index = 0; index < y.size(); ++index) {
            expected(y, index) += a * expected(x, index);
        }
    }

    void overwrite() {
        const Patch y = row_with_one_home();
        const unsigned first = shared_();
        const tutti::OnlyVariant only = some_variant("ramp");
        ramp(y.width, first, line(y));
        for (int index = 0; index < y.size(); ++index) {
            expected(y, index) = first + index;
        }
    }

    /// Its outputs have no home.
    void call_for_all() {
        const Patch x = any_patch();
        Table local(x.height + 1, x.width + 1, 1);
        const tutti::OnlyVariant only = some_variant("blend");
        blend(x.height, x.width, tile(x), local.tile(1, 1, x.height, x.width));
        unsigned hash = 0;
        for (int index = 0; index < x.size(); ++index) {
            REQUIRE(local(1 + index / x.width, 1 + index % x.width) == 3 + expected(x, index));
            hash = index < x.width ? 31 * hash + expected(x, index) : hash;
        }
        REQUIRE(local(1, 0) == 1 && digest(x.width, line(x)) == hash);
    }

    /// With a plain array, it blocks, and runs on the caller's thread.
    void call_inline() {
        const Patch y = row_with_one_home();
        std::vector<unsigned> x(y.width);
        std::iota(x.begin(), x.end(), shared_());
        const tutti::OnlyVariant only("axpy_cpu");
        axpy(y.width, 1, x, line(y));
        for (int index = 0; index < y.size(); ++index) {
            expected(y, index) += x[index];
        }
    }

    void write_on_host() {
        const Patch y = patch_with_one_home();
        const int index = below(y.size());
        const unsigned added = shared_();
        const bool by_view = below(2) == 0;
        const bool may_write = tile(y).modify();
        REQUIRE(may_write == (tutti::rank() == home_of(y)));
        if (may_write && takes_gpu_view()) {
            const auto view = tile(y).cuda_write();
            const unsigned sum = expected(y, index) + added;
            copy_gpu_rows(view.data() + index / y.width * view.row_stride() + index % y.width, 1, &sum, 1, 1,
                          1);
        } else if (may_write && by_view) {
            const auto view = tile(y).write();
            view(index / y.width, index % y.width) += added;
        } else if (may_write) {
            tile(y)(index / y.width, index % y.width) += added;
        }
        expected(y, index) += added;
    }

    void fill() {
        const Patch y = any_patch();
        const unsigned value = shared_();
        if (y.size() <= 640) {
            tile(y).fill(value);
            for (int index = 0; index < y.size(); ++index) {
                expected(y, index) = value;
            }
        }
    }

    void fetch() {
        const Patch x = any_patch();
        const int to = below(tutti::ranks() + 1);
        to < tutti::ranks() ? tile(x).fetch_to(to) : tile(x).fetch_to_all();
        if (to == tutti::rank() || to == tutti::ranks()) {
            compare(x);
        }
    }

    void move_home() {
        const Patch patch = any_patch();
        const int to = below(tutti::ranks() + 1);
        const Home home = to < tutti::ranks() ? Home(to) : Home::blocks();
        tile(patch).set_home(home);
        note_home(patch, home);
    }

    std::mt19937 shared_;
    std::mt19937 own_;
    std::string target_;
    Table real_[tables];
    Model model_[tables];
};

}  // namespace

void run_random_program(unsigned seed, int steps, const std::string& target) {
    tutti::reset_stats();
    Program program(seed, target);
    for (int step = 0; step < steps; ++step) {
        program.take_step(step / 50 % 2 == 0);
        if (step == steps / 2 && seed % 2 == 0) {
            tutti::shutdown();
        }
    }
    program.compare_all();
    const tutti::Stats stats = tutti::stats();
    REQUIRE(stats.inline_calls > 0);
    REQUIRE((stats.bytes_received > 0) == (tutti::ranks() > 1));
    REQUIRE(target == "host" || (stats.bytes_uploaded > 0 && stats.split_calls > 0));
}
