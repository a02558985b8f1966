#include "core/parallel.h"
#include "matrix/parts.h"

namespace gust::matrix {
namespace {

void turn_on_device(int mode, const Array& from, int64 rows, int64 columns, const Array& to) {
  gpu::Device& device = *device_of(to);
  // A tile is near square, unless the matrix is too thin for that.
  const int64 area = 16384 / bytes_of(to.type);
  const auto side = [](int64 extent) { return int64{1} << bits_for(extent); };
  const bool adapts = mode == TRANSPOSE_ALL && from.length > area;
  const int64 tile_rows = adapts ? lesser(greater(64, area / side(columns)), side(rows)) : 64;
  const int64 tile_columns = area / tile_rows;
  gpu::Program program{gpu::sources::transposing, device.threads()};
  program.define("ITEM", bytes_of(to.type) == 8 ? "uint64" : "uint32").define("MODE", mode);
  program.define("TILE_ROWS", tile_rows).define("TILE_COLUMNS", tile_columns);
  device.launch(program, "transpose", divide_up(rows, tile_rows) * divide_up(columns, tile_columns),
                {*from.buffer, rows, columns, *to.buffer});
}

// A tile passes through the cache, so that columns a power of two apart do not evict each other.
template <typename Item>
void turn_on_host(int mode, const Item* from, int64 rows, int64 columns, Item* to) {
  constexpr int64 area = 4096;
  const int64 tile_rows = lesser(greater(64, area / columns), rows);
  const int64 tile_columns = area / tile_rows;
  const int64 across = divide_up(columns, tile_columns);
  const Span tiles{0, across * divide_up(rows, tile_rows)};
  for_each_run(tiles, 8, threads_for(2 * rows * columns), [&](Span run) {
    Item tile[area];
    for (int64 k = run.begin; k < run.end; ++k) {
      const Span some_rows = nth_run({0, rows}, tile_rows, k / across);
      const Span some_columns = nth_run({0, columns}, tile_columns, k % across);
      if (mode != TRANSPOSE_ALL && some_rows.begin >= some_columns.end) continue;
      for (int64 j = 0; j < size_of(some_columns); ++j) {
        const int64 column = some_columns.begin + j;
        const Item* in = from + some_rows.begin + column * rows;
        const int64 count = size_of(within(some_rows, {0, mode == TRANSPOSE_ALL ? rows : column}));
        for (int64 i = 0; i < count; ++i) tile[j * tile_rows + i] = mode == CLEAR_LOWER ? 0 : in[i];
      }
      for (int64 i = 0; i < size_of(some_rows); ++i) {
        const int64 row = some_rows.begin + i;
        Item* out = to + some_columns.begin + row * columns;
        const int64 skipped = mode == TRANSPOSE_ALL ? 0 : greater(row + 1 - some_columns.begin, 0);
        for (int64 j = skipped; j < size_of(some_columns); ++j) out[j] = tile[j * tile_rows + i];
      }
    }
  });
}

void turn(int mode, const Array& from, int64 rows, const Array& to) {
  if (from.length == 0) return;
  const int64 columns = from.length / rows;
  if (to.buffer != nullptr) return turn_on_device(mode, from, rows, columns, to);
  with_width_of(to.type, [&](auto zero) {
    using Item = decltype(zero);
    turn_on_host(mode, static_cast<const Item*>(from.host), rows, columns,
                 static_cast<Item*>(to.host));
  });
}

}  // namespace

void transpose(const Array& from, int64 rows, const Array& to) {
  turn(TRANSPOSE_ALL, from, rows, to);
}

void mirror_upper(const Array& square, int64 rows) { turn(MIRROR_UPPER, square, rows, square); }
void clear_lower(const Array& square, int64 rows) { turn(CLEAR_LOWER, square, rows, square); }

}  // namespace gust::matrix
