#pragma once

// Moving elements about. The arrays of a call share a place, and values keep their type.

#include "matrix/elementwise.h"

namespace gust::matrix {

// Positions along a dimension. `listed` is empty if they are evenly spaced, or else i32 or i64.
struct Subscript {
  Picks picks{1, 1, 1, 0};
  Array listed{Type::i32};
};

// Some rows of some columns of an array. Columns are never listed as i64.
struct Selection {
  Subscript rows, columns{};

  int64 size() const { return rows.picks.count * columns.picks.count; }
};

// A position that is missing or outside gives NA.
void gather(const Array& from, const Selection& selection, const Array& to);

// Recycles `values`, and skips positions that are missing or outside. Of repeated positions the
// last wins on the host; on a device they must be given equal values.
void scatter(const Term& values, const Selection& selection, const Array& to);

// Converts by value if the types differ.
void copy(const Array& from, const Array& to);

// `from` has `rows` rows.
void transpose(const Array& from, int64 rows, const Array& to);
// These change what is below the diagonal of a square matrix.
void mirror_upper(const Array& square, int64 rows);
void clear_lower(const Array& square, int64 rows);

// The positions, from 1, where fewer than 2^31 logicals are true. With `keep_missing`, each NA
// gives an NA. Calls allocate(count) for the i32 array to write them to.
void find_true(const Array& mask, bool keep_missing, const std::function<Array(int64)>& allocate);

// The positions, from 1, that sort fewer than 2^31 values. Ties keep their order.
void find_order(const Array& values, bool decreasing, bool missing_last, const Array& positions);

}  // namespace gust::matrix
