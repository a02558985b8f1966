#pragma once

// Many rows against an upper triangle that has zeros below it. Most of the work is handed to the
// general product, which libraries tune best.

#include "gp/store.h"

namespace gust::gp {

// The first rows of the tile become those times op(triangle).
void multiply_by_triangle(Store& tile, int64 rows, const Matrix& triangle, linalg::Op op);

// The same with the inverse of op(triangle).
void divide_by_triangle(const Matrix& rows, const Matrix& triangle, linalg::Op op);

}  // namespace gust::gp
