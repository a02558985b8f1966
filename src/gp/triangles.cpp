#include "gp/triangles.h"

#include "gp/plan.h"

namespace gust::gp {

using linalg::Op;
constexpr auto right = linalg::Side::right;
constexpr auto upper = linalg::Triangle::upper;

void multiply_by_triangle(Store& tile, int64 rows, const Matrix& triangle, Op op) {
  const Span some{0, rows}, all{0, triangle.rows};
  if (tile.device() == nullptr) {
    return linalg::trmm(right, triangle, upper, op, tile.block(some, all));
  }
  // Bands of this width skip nearly all the zeros, and are still wide enough to be quick.
  constexpr int64 width = 128;
  Store product(tile.device(), tile.rows(), all.end);
  for (int64 k = 0; k * width < all.end; ++k) {
    const Span band = nth_run(all, width, k);
    const Span terms = op == Op::plain ? Span{0, band.end} : Span{band.begin, all.end};
    const Matrix part = op == Op::plain ? triangle.block(terms, band) : triangle.block(band, terms);
    linalg::gemm(1, tile.block(some, terms), Op::plain, part, op, 0, product.block(some, band));
  }
  tile = std::move(product);
}

void divide_by_triangle(const Matrix& rows, const Matrix& triangle, Op op) {
  const int64 order = triangle.rows;
  const int64 leaf = rows.device() != nullptr ? 256 : 32;
  if (order <= leaf) return linalg::trsm(right, triangle, upper, op, rows);
  const Span head{0, round_up(order / 2, ROW_UNIT)}, tail{head.end, order};
  const Span first = op == Op::plain ? head : tail, second = op == Op::plain ? tail : head;
  const auto columns = [&](Span some) { return rows.block({0, rows.rows}, some); };
  divide_by_triangle(columns(first), triangle.block(first, first), op);
  linalg::gemm(-1, columns(first), Op::plain, triangle.block(head, tail), op, 1, columns(second));
  divide_by_triangle(columns(second), triangle.block(second, second), op);
}

}  // namespace gust::gp
