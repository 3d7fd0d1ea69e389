#pragma once

#include <limits>
#include <numeric>
#include <tuple>

#include "tutti/vector.hpp"

namespace tutti {

/// A sparse matrix in compressed rows, counted from zero. Its three arrays are containers.
///
///     auto a = tutti::CsrMatrix<double>::from_entries(2, 2, {{0, 0, 4.0}, {1, 0, -1.0}});
///     spmv(a.rows(), a.cols(), a.nnz(), a.values(), a.row_offsets(), a.col_indices(), x, y);
template <class T, class Index = int>
class CsrMatrix {
public:
    struct Entry {
        Index row;
        Index col;
        T value;

        friend bool operator==(const Entry& one, const Entry& other) {
            return std::tie(one.row, one.col, one.value) == std::tie(other.row, other.col, other.value);
        }
    };

    /// Some whole rows, as the operands of a call of their own.
    struct RowBlock {
        Index rows;
        Index nnz;
        Slice<const T> values;
        Vector<Index> row_offsets;  ///< counted from the block's first entry
        Slice<const Index> col_indices;
    };

    class EntryIterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Entry;
        using difference_type = std::ptrdiff_t;
        using reference = Entry;
        using pointer = void;

        EntryIterator(const CsrMatrix& matrix, Index entry) : matrix_(&matrix), entry_(entry) { find_row(); }

        Entry operator*() const {
            return {row_, matrix_->col_indices_[size_of(entry_)], matrix_->values_[size_of(entry_)]};
        }
        EntryIterator& operator++() {
            ++entry_;
            find_row();
            return *this;
        }
        EntryIterator operator++(int) {
            EntryIterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const EntryIterator& other) const { return entry_ == other.entry_; }
        bool operator!=(const EntryIterator& other) const { return entry_ != other.entry_; }

    private:
        void find_row() {
            while (entry_ < matrix_->nnz() && matrix_->row_offsets_[size_of(row_) + 1] <= entry_) {
                ++row_;
            }
        }

        const CsrMatrix* matrix_;
        Index entry_;
        Index row_ = 0;
    };

    using value_type = Entry;
    using iterator = EntryIterator;
    using const_iterator = EntryIterator;

    CsrMatrix() = default;

    /// Takes the arrays over; make them with Vector::adopt to use memory that you own. Throws
    /// std::invalid_argument unless they form a matrix.
    CsrMatrix(Index rows, Index cols, Vector<Index> row_offsets, Vector<Index> col_indices, Vector<T> values)
        : cols_(cols),
          row_offsets_(std::move(row_offsets)),
          col_indices_(std::move(col_indices)),
          values_(std::move(values)) {
        require(is_size(rows) && is_size(cols), "has a negative size");
        require(row_offsets_.size() == size_of(rows) + 1, "needs one more row offset than it has rows");
        require(col_indices_.size() == values_.size(), "needs as many column indices as values");
        const View<const Index> offsets = row_offsets_.read();
        require(offsets[0] == 0 && std::is_sorted(offsets.begin(), offsets.end()) &&
                    size_of(offsets[size_of(rows)]) == values_.size(),
                "needs row offsets that rise from 0 to the number of values");
        for (const Index col : col_indices_.read()) {
            require(is_size(col) && col < cols, "has a column index outside its columns");
        }
    }

    /// Entries may come in any order; those at one position are added up, in no particular order.
    static CsrMatrix from_entries(Index rows, Index cols, std::vector<Entry> entries) {
        require(is_size(rows), "has a negative size");
        require(entries.size() <= size_of(std::numeric_limits<Index>::max()),
                "has more entries than its index type counts");
        const auto position = [](const Entry& entry) { return std::tie(entry.row, entry.col); };
        std::sort(entries.begin(), entries.end(),
                  [&](const Entry& one, const Entry& other) { return position(one) < position(other); });
        std::vector<Index> offsets(size_of(rows) + 1);
        std::vector<Index> columns;
        std::vector<T> values;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            require(is_size(entries[i].row) && entries[i].row < rows, "has an entry outside its rows");
            if (i > 0 && position(entries[i]) == position(entries[i - 1])) {
                values.back() += entries[i].value;
            } else {
                ++offsets[size_of(entries[i].row) + 1];
                columns.push_back(entries[i].col);
                values.push_back(entries[i].value);
            }
        }
        std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
        return {rows, cols, Vector<Index>(offsets), Vector<Index>(columns), Vector<T>(values)};
    }

    Index rows() const { return row_offsets_.empty() ? 0 : static_cast<Index>(row_offsets_.size() - 1); }
    Index cols() const { return row_offsets_.empty() ? 0 : cols_; }
    Index nnz() const { return static_cast<Index>(values_.size()); }

    /// The values may be changed, by the host or by calls. The pattern stays as it was checked.
    Slice<T> values() { return values_.slice(0, values_.size()); }
    const Vector<T>& values() const { return values_; }
    const Vector<Index>& row_offsets() const { return row_offsets_; }
    const Vector<Index>& col_indices() const { return col_indices_; }

    /// Zero where nothing is stored.
    T operator()(Index row, Index col) const {
        detail::check_range(size_of(row), 1, size_of(rows()), "rows");
        detail::check_range(size_of(col), 1, size_of(cols()), "columns");
        T sum = T();
        for (Index entry = row_offsets_[size_of(row)]; entry < row_offsets_[size_of(row) + 1]; ++entry) {
            if (col_indices_[size_of(entry)] == col) {
                sum += values_[size_of(entry)];
            }
        }
        return sum;
    }

    EntryIterator begin() const { return {*this, 0}; }
    EntryIterator end() const { return {*this, nnz()}; }

    /// Collective if the matrix has a home. The block's own offsets then live with its first row.
    RowBlock row_block(Index first, Index count) const {
        detail::check_range(size_of(first), size_of(count), size_of(rows()), "rows");
        if (const std::optional<int> at = row_offsets_.slice(size_of(first), 1).home()) {
            return row_block_at(*at, size_of(first), size_of(count));
        }
        const View<const Index> all = row_offsets_.slice(size_of(first), size_of(count) + 1).read();
        std::vector<Index> offsets(all.size());
        std::transform(all.begin(), all.end(), offsets.begin(),
                       [&](Index offset) { return offset - all[0]; });
        const std::size_t entries = size_of(offsets.back());
        return {count, offsets.back(), values_.slice(size_of(all[0]), entries), Vector<Index>(offsets),
                col_indices_.slice(size_of(all[0]), entries)};
    }

    /// As Vector's, for all three arrays. Each row's entries live with it.
    std::optional<int> home() const { return row_offsets_.home(); }
    void fetch_to(int rank) const {
        values_.fetch_to(rank);
        row_offsets_.fetch_to(rank);
        col_indices_.fetch_to(rank);
    }
    void fetch_to_all() const {
        values_.fetch_to_all();
        row_offsets_.fetch_to_all();
        col_indices_.fetch_to_all();
    }
    void set_home(const Home& home) {
        if (home.rank()) {
            cols_ = broadcast(cols_, *home.rank());
            return set_homes(home, home);
        }
        std::vector<std::size_t> offsets;
        std::vector<std::size_t> entries;
        for (const Home::Block& block : home.divide(size_of(rows()))) {
            const Index begin = shared_offset(block.first);
            offsets.push_back(block.count);
            entries.push_back(size_of(shared_offset(block.first + block.count) - begin));
        }
        ++offsets.back();
        set_homes(Home::blocks(offsets), Home::blocks(entries));
    }

    /// Drops the entries that fall outside. Slices and row blocks go on naming the old arrays.
    void resize(Index rows, Index cols) {
        std::vector<Entry> kept;
        std::copy_if(begin(), end(), std::back_inserter(kept),
                     [&](const Entry& entry) { return entry.row < rows && entry.col < cols; });
        CsrMatrix resized = from_entries(rows, cols, std::move(kept));
        swap(resized);
    }

    void swap(CsrMatrix& other) noexcept { std::swap(*this, other); }

private:
    static std::size_t size_of(Index index) { return static_cast<std::size_t>(index); }
    static bool is_size(Index index) { return index > 0 || index == 0; }

    static void require(bool holds, const char* complaint) {
        if (!holds) {
            throw std::invalid_argument(std::string("the sparse matrix ") + complaint);
        }
    }

    Index shared_offset(std::size_t row) const {
        row_offsets_.slice(row, 1).fetch_to_all();
        return row_offsets_[row];
    }

    void set_homes(const Home& of_offsets, const Home& of_entries) {
        values_.set_home(of_entries);
        col_indices_.set_home(of_entries);
        row_offsets_.set_home(of_offsets);
    }

    RowBlock row_block_at(int at, std::size_t first, std::size_t count) const {
        const Index begin = shared_offset(first);
        const Index entries = shared_offset(first + count) - begin;
        const Slice<const Index> wanted = row_offsets_.slice(first, count + 1);
        wanted.fetch_to(at);
        Vector<Index> offsets(Home(at), count + 1);
        if (rank() == at) {
            const View<const Index> from = wanted.read();
            const View<Index> to = offsets.write();
            std::transform(from.begin(), from.end(), to.begin(), [&](Index one) { return one - begin; });
        }
        return {static_cast<Index>(count), entries, values_.slice(size_of(begin), size_of(entries)),
                std::move(offsets), col_indices_.slice(size_of(begin), size_of(entries))};
    }

    Index cols_ = 0;
    Vector<Index> row_offsets_ = {0};
    Vector<Index> col_indices_;
    Vector<T> values_;
};

}  // namespace tutti
