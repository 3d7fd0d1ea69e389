// The containers as containers: what a user of the standard ones would expect, with calls in between.
#include <complex>
#include <numeric>
#include <sstream>

#include "kit.hpp"
#include "tutti/peppher.hpp"

using testing::ElementsAre;
using testing::HasSubstr;
using tutti::CsrMatrix;
using tutti::Matrix;
using tutti::Scalar;
using tutti::Vector;

namespace {

using Container = ForcedTest;

template <class View>
concept GivesPointers = requires(View view) { std::forward<View>(view).data() + 1; };

template <class Argument, class T>
concept IsOperand = std::is_convertible_v<Argument, tutti::Operand<T>>;

// What would let stale data be read, or a constant be changed, does not compile.
static_assert(GivesPointers<tutti::View<int>&> && !GivesPointers<tutti::View<int>>);
static_assert(GivesPointers<tutti::MatrixView<int>&> && !GivesPointers<tutti::MatrixView<int>>);
static_assert(!std::is_convertible_v<decltype(Vector<int>().write()[0]), int&>);
static_assert(!std::is_convertible_v<Vector<int>::reference, int&>);
static_assert(!std::is_assignable_v<tutti::Slice<int>, tutti::Slice<int>>);
static_assert(IsOperand<const Vector<int>&, const int> && !IsOperand<const Vector<int>&, int>);
static_assert(!IsOperand<tutti::Slice<const int>, int> && !IsOperand<Vector<float>&, int>);
static_assert(std::random_access_iterator<Vector<int>::iterator>);
static_assert(std::is_nothrow_move_constructible_v<Vector<int>> &&
              std::is_nothrow_move_assignable_v<Matrix<int>>);
static_assert(std::is_same_v<peppher::VariablePtr<int>, Scalar<int>> &&
              std::is_same_v<peppher::Matrix<int>, Matrix<int>>);

}  // namespace

ON_EVERY_TARGET(Container);

TEST_P(Container, ElementsAndIteratorsSeeTheLatestValues) {
    Vector<int> v(4);
    iota(4, 1, v);
    EXPECT_EQ(std::accumulate(v.begin(), v.end(), 0), 10);
    v[0] += 8;
    v.back()++;
    axpy(4, 1, Vector<int>{1, 1, 1, 1}, v);
    std::sort(v.begin(), v.end());
    bump(1, 4, 0, 100, v);
    EXPECT_THAT(v, ElementsAre(103, 104, 106, 110));
    EXPECT_THROW(v.at(4), std::out_of_range);
    EXPECT_THROW(Vector<int>().front(), std::out_of_range);
}

TEST_P(Container, ReadingElementsOfAChangeableVectorKeepsTheDevicesCopy) {
    Vector<int> v(4);
    for (int round = 1; round <= 3; ++round) {
        bump(1, 4, 0, 1, v);
        EXPECT_EQ(v[0] + *v.begin(), 2 * round);
    }
    EXPECT_EQ(tutti::stats().uploads, is_device() ? 1 : 0);
}

TEST_P(Container, CopiesAreIndependentAndMovesAndSwapsCarryPendingCalls) {
    Vector<int> v(3);
    iota(3, 1, v);
    Vector<int> copy = v;
    bump(1, 3, 0, 10, v);
    Vector<int> moved = std::move(v);
    bump(1, 3, 0, 100, copy);
    swap(copy, moved);
    EXPECT_THAT(copy, ElementsAre(11, 12, 13));
    EXPECT_THAT(moved, ElementsAre(101, 102, 103));
    bump(1, 3, 0, 1, moved);
    moved = copy;
    EXPECT_EQ(moved, copy);
    v = copy;
    EXPECT_EQ(v, copy);
}

TEST_P(Container, ResizingKeepsValues) {
    Vector<int> v(3);
    iota(3, 1, v);
    v.resize(5, 9);
    bump(1, 5, 0, 10, v);
    v.resize(2);
    v.push_back(v[0]);
    v.resize(4);
    bump(1, 4, 0, 100, v);
    EXPECT_THAT(v, ElementsAre(111, 112, 111, 100));
    const tutti::Slice<int> part = v.slice(0, 1);
    EXPECT_THAT(error_from([&] { v.resize(1000); }), HasSubstr("while a view, slice or tile of it is alive"));
}

TEST_P(Container, FillingFetchesNothing) {
    Vector<int> v(3);
    Scalar<int> s;
    iota(3, 1, v);
    iota(1, 1, s);
    v.fill(7);
    s = 2;
    EXPECT_EQ(tutti::stats().downloads, 0);
    bump(1, 3, 0, s, v);
    EXPECT_THAT(v, ElementsAre(9, 9, 9));
}

TEST_P(Container, AdoptedMemoryIsHomeWhenItsContainerIsGone) {
    std::array<int, 8> own = {1, 2, -1, 3, 4, -1, 7, 8};
    {
        auto matrix = Matrix<int>::adopt(own.data(), 2, 2, 3);
        auto vector = Vector<int>::adopt(&own[6], 1);
        auto scalar = Scalar<int>::adopt(&own[7]);
        bump(2, 2, 0, 10, matrix);
        axpy(1, 2, vector, scalar);
        EXPECT_THAT(error_from([&] { vector.resize(2); }), HasSubstr("memory that it does not own"));
        EXPECT_THAT(error_from([&] { Vector<int>::adopt(&own[4], 2); }), HasSubstr("adopted already"));
    }
    EXPECT_THAT(own, ElementsAre(11, 12, -1, 13, 14, -1, 7, 22));
}

TEST_P(Container, APlainPointerIntoAdoptedMemoryIsNotStale) {
    std::vector<int> own(2);
    auto vector = Vector<int>::adopt(own.data(), 2);
    bump(1, 2, 0, 1, vector);
    bump(1, 2, 0, 10, own);
    EXPECT_THAT(own, ElementsAre(11, 11));
    bump(1, 2, 0, 100, vector);
    EXPECT_THAT(vector, ElementsAre(111, 111));
}

TEST_P(Container, TilesAndRowsAreOperands) {
    Matrix<int> m = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
    bump(2, 2, 0, 10, m.tile(1, 1, 2, 2));
    bump_packed(3, 1, 100, m.tile(0, 0, 3, 1));
    axpy(3, 1000, Vector<int>(3, 1), m.row(0));
    EXPECT_EQ(m, (Matrix<int>{{1101, 1002, 1003}, {104, 15, 16}, {107, 18, 19}}));
    EXPECT_THAT(m.tile(1, 1, 2, 2), ElementsAre(15, 16, 18, 19));
    iota(9, 0, m);
    m.resize(2, 4, -1);
    EXPECT_THAT(m, ElementsAre(0, 1, 2, -1, 3, 4, 5, -1));
    EXPECT_THROW(m.tile(1, 1, 2, 1), std::out_of_range);
    EXPECT_EQ(error_from([&] { bump(3, 2, 0, 1, m); }),
              "bump: 'm' needs 3 x 2 elements, but its container holds 2 x 4");
    EXPECT_THAT(error_from([&] { iota(4, 0, m.tile(0, 0, 2, 2)); }), HasSubstr("needs 4 elements in a row"));
}

TEST_P(Container, APartOfWhatIsOnTheDeviceIsUsedThere) {
    Matrix<int> m(4, 4);
    iota(16, 0, m);
    tutti::wait();
    bump(2, 2, 0, 100, m.tile(2, 1, 2, 2));
    bump_packed(2, 2, 100, m.tile(0, 0, 2, 2));
    bump(1, 4, 0, 1000, m.row(3));
    EXPECT_THAT(m, ElementsAre(100, 101, 2, 3, 104, 105, 6, 7, 8, 109, 110, 11, 1012, 1113, 1114, 1015));
    EXPECT_EQ(tutti::stats().uploads, 0);
    EXPECT_EQ(tutti::stats().downloads, is_device() ? 1 : 0);
}

TEST_P(Container, OnlyTheSliceThatIsUsedTravels) {
    Vector<int> v(1000, 1);
    bump(1, 10, 0, 1, v.slice(500, 10));
    EXPECT_EQ(v[499] + v[500], 3);
    EXPECT_EQ(tutti::stats().bytes_uploaded, is_device() ? 40 : 0);
    EXPECT_EQ(tutti::stats().bytes_downloaded, is_device() ? 40 : 0);
}

TEST_P(Container, AHeldViewOrReferenceGivesTheRightValue) {
    Vector<int> v(2);
    auto reference = v[1];
    const auto iterator = v.cbegin();
    bump(1, 2, 0, 1, v);
    EXPECT_EQ(reference + *iterator, 2);
    {
        const auto reading = v.read();
        const int* pointer = reading.data();
        bump(1, 2, 0, 1, v);
        EXPECT_EQ(pointer[0], 2);
    }
    const auto writing = v.write();
    Vector<int> sum(2);
    for (int round = 0; round < 3; ++round) {
        writing[0] = round;
        axpy(2, 1, v, sum);
        writing[0] = -1000;
    }
    EXPECT_THAT(sum, ElementsAre(3, 6));
}

TEST_P(Container, EmptyOperandsAreNoFault) {
    Vector<int> none;
    Vector<int> zero(0);
    Vector<int> some(2, 5);
    Matrix<int> flat(0, 3);
    axpy(0, 1, none, zero);
    axpy(0, 1, nullptr, some);
    axpy(0, 1, some.slice(2, 0), some);
    bump(0, 3, 0, 1, flat);
    tutti::wait();
    EXPECT_THAT(some, ElementsAre(5, 5));
    EXPECT_EQ(tutti::stats().calls, (Calls{{on_target("axpy"), 3}, {on_target("bump"), 1}}));
}

TEST_P(Container, ASparseMatrixIsThreeOperands) {
    auto a = CsrMatrix<int>::from_entries(4, 3, {{3, 0, 5}, {0, 2, 1}, {0, 1, 2}, {0, 2, 3}, {2, 2, 7}});
    EXPECT_THAT(a.row_offsets(), ElementsAre(0, 2, 2, 3, 4));
    bump(1, a.nnz(), 0, 10, a.values());
    EXPECT_EQ(a(0, 2), 14);
    EXPECT_EQ(a(1, 1), 0);
    const auto block = a.row_block(1, 3);
    EXPECT_THAT(block.row_offsets, ElementsAre(0, 0, 1, 2));
    Vector<int> sum(2);
    axpy(block.nnz, 1, block.values, sum);
    EXPECT_THAT(sum, ElementsAre(17, 15));
    a.resize(5, 2);
    using Entry = CsrMatrix<int>::Entry;
    EXPECT_EQ(std::vector(a.begin(), a.end()), (std::vector<Entry>{{0, 1, 12}, {3, 0, 15}}));
}

TEST(ContainerAlone, RefusesWhatIsNoMatrixOrTooLarge) {
    using Sparse = CsrMatrix<int>;
    EXPECT_THROW(Sparse(2, 2, {0, 1}, {0}, {1}), std::invalid_argument);
    EXPECT_THROW(Sparse(2, 2, {0, 2, 1}, {0}, {1}), std::invalid_argument);
    EXPECT_THROW(Sparse(1, 2, {0, 1}, {2}, {1}), std::invalid_argument);
    EXPECT_THROW(Sparse::from_entries(1, 1, {{-1, 0, 1}}), std::invalid_argument);
    EXPECT_THROW((Matrix<int>{{1, 2}, {3}}), std::invalid_argument);
    EXPECT_THROW(tutti::detail::allocate(SIZE_MAX / 2, 4, sizeof(int)), std::length_error);
}

TEST(ContainerAlone, ArithmeticOnAnElementIsAsOnAPlainOne) {
    Vector<int> v = {10, 10, 10, 10};
    Vector<double> half = {0.5};
    Scalar<int> s(10);
    v[0] *= 0.5;
    v[1] /= half[0];
    v[2] *= Scalar<double>(1.5);
    v[3] <<= 2;
    s *= 0.5;
    EXPECT_THAT(v, ElementsAre(5, 20, 15, 40));
    EXPECT_EQ(s, 5);
    Vector<std::complex<double>> z(2, {1, 2});
    z[0] += z[1];
    z[0] *= 2.0;
    EXPECT_EQ(z[0].get(), std::complex<double>(4, 8));
}

TEST(ContainerAlone, AListIsAssignedInPlace) {
    std::array<int, 4> own{};
    auto vector = Vector<int>::adopt(own.data(), 2);
    auto matrix = Matrix<int>::adopt(&own[2], 2, 1);
    vector = {1, 2};
    matrix = {{3}, {4}};
    vector = {};
    matrix = {};
    EXPECT_THAT(own, ElementsAre(1, 2, 3, 4));
    EXPECT_NO_THROW(Vector<int>::adopt(own.data(), 4));
}

TEST(ContainerAlone, GrowsFromAStream) {
    std::istringstream text("3 1 2");
    EXPECT_THAT(Vector<int>(std::istream_iterator<int>(text), {}), ElementsAre(3, 1, 2));
}

TEST(ContainerAlone, InsertsErasesAndWalksBackwards) {
    Vector<int> v = {1, 2, 3};
    v.insert(v.begin() + 1, v.rbegin(), v.rend());
    EXPECT_THAT(v, ElementsAre(1, 3, 2, 1, 2, 3));
    EXPECT_EQ(*v.erase(v.insert(v.begin(), 9) + 1), 3);
    v.erase(std::remove(v.begin(), v.end(), 2), v.end());
    EXPECT_THAT(v, ElementsAre(9, 3, 1, 3));
    v.assign(v.begin() + 2, v.end());
    EXPECT_THAT(v, ElementsAre(1, 3));
    struct Pair {
        int first;
        int second;
    };
    EXPECT_EQ(Vector<Pair>(1, {4, 5}).begin()->second, 5);
}

TEST(ContainerAlone, IsNotReadBeyondItsEndForAnExtent) {
    const Vector<int> offsets = {0, 4};
    const tutti::Operand<const int> operand = offsets;
    EXPECT_EQ(operand[1], 4);
    EXPECT_EQ(error_from([&] { operand[2]; }), "an extent reads element 2 of an operand that holds 2");
}
