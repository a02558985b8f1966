// Makes points ready, measures them against others, and builds the cells of a cover. The host also
// defines WEIGHTED.

#define LISTED GLOBAL

// clang-format off
#include "neighbours/kernels/geometry.h"
#include "math/shortlist.h"
// clang-format on

#if SINGLE
typedef float2 TwoReals;
#else
typedef double2 TwoReals;
#endif

// From R's matrix, whose columns are `pitch` apart, to settled points, row by row.
KERNEL void settle(GLOBAL const void* values, const int64 type, const int64 pitch, const Span rows,
                   const int64 columns, GLOBAL const real* weights, GLOBAL real* points) {
  if (rows.begin + INDEX >= rows.end) return;
  GLOBAL real* point = points + INDEX * columns;
  for (int j = 0; j < columns; ++j)
    point[j] = load_stored(values, type, j * pitch + rows.begin + INDEX);
  settle_point(space_of(METRIC, (int)columns, weights), point);
}

// Some points, or those picked, column by column. The last is repeated to fill the pitch.
KERNEL void gather(GLOBAL const real* __restrict points, const int64 columns,
                   GLOBAL const int* picks, const Span some, const int64 pitch,
                   GLOBAL real* __restrict gathered) {
  if (INDEX >= pitch) return;
  const int64 at = lesser(some.begin + INDEX, some.end - 1), row = picks ? picks[at] : at;
  for (int j = 0; j < columns; ++j) gathered[j * pitch + INDEX] = points[row * columns + j];
}

// As sum_between(), for ABREAST others that lie side by side.
FN void sum_abreast(Space space, Point point, Point others, real* sums) {
  UNROLL
  for (int i = 0; i < ABREAST; ++i) sums[i] = 0;
#pragma unroll 2
  for (int j = 0; j < space.columns; ++j) {
    const real own = point.at[j * point.stride], weight = WEIGHTED ? space.weights[j] : 1;
    GLOBAL const TwoReals* column = (GLOBAL const TwoReals*)(others.at + j * others.stride);
    UNROLL
    for (int i = 0; i < ABREAST; i += 2) {
      const TwoReals two = column[i / 2];
      sums[i] = add_term(METRIC, sums[i], weight, own - two.x);
      sums[i + 1] = add_term(METRIC, sums[i + 1], weight, own - two.y);
    }
  }
}

KERNEL void find_keys(GLOBAL const real* __restrict points, const int64 pitch, const Span rows,
                      GLOBAL const real* __restrict centres, const int64 centre_pitch,
                      const int64 cells, const int64 columns, GLOBAL const real* weights,
                      GLOBAL uint64* keys, GLOBAL int* order) {
  const int64 row = rows.begin + INDEX;
  if (row >= rows.end) return;
  const Space space = space_of(METRIC, (int)columns, weights);
  const Point point = point_at(points + INDEX, pitch);
  real least = infinity();
  int home = 0;
  for (int first = 0; first < cells; first += ABREAST) {
    real sums[ABREAST];
    sum_abreast(space, point, point_at(centres + first, centre_pitch), sums);
    UNROLL
    for (int i = 0; i < ABREAST; ++i) {
      if (sums[i] < least) least = sums[i], home = first + i;
    }
  }
  keys[row] = key_of(space, point, centres, cells, centre_pitch, home, least);
  order[row] = (int)row;
}

// Where each cell starts among sorted keys, and then their end.
KERNEL void find_starts(GLOBAL const uint64* keys, const int64 count, const int64 cells,
                        GLOBAL int64* starts) {
  if (INDEX > cells) return;
  int64 low = 0, high = count;
  while (low < high) {
    const int64 middle = (low + high) / 2;
    if (home_of(keys[middle]) < INDEX) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  starts[INDEX] = low;
}

// A group for each cell.
KERNEL void sketch_cells(GLOBAL const real* __restrict points, const int64 columns,
                         GLOBAL const real* __restrict weights, const int64 kind,
                         GLOBAL const int* representatives, GLOBAL const int64* starts,
                         GLOBAL const int* order, GLOBAL Cell* cells, GLOBAL float* lengths,
                         GLOBAL float* __restrict sketches) {
  LOCAL real radii[THREADS];
  LOCAL int twins[THREADS];
  const Space space = space_of(METRIC, (int)columns, weights);
  const Span places = {starts[GROUP], starts[GROUP + 1]};
  const Point centre = row_of(space, points, representatives[GROUP]);
  radii[THREAD] = 0;
  twins[THREAD] = 0;
  for (int64 place = places.begin + THREAD; place < places.end; place += THREADS) {
    const real length = length_between(space, row_of(space, points, order[place]), centre);
    radii[THREAD] = fmax(radii[THREAD], length);
    twins[THREAD] += length == 0;
  }
  BARRIER;
  for (int step = THREADS / 2; step > 0; step /= 2) {
    if (THREAD < step) {
      radii[THREAD] = fmax(radii[THREAD], radii[THREAD + step]);
      twins[THREAD] += twins[THREAD + step];
    }
    BARRIER;
  }
  const Cell cell = cell_of((int)kind, places, twins[0], radii[0]);
  if (THREAD == 0) cells[GROUP] = cell;
  for (int64 place = places.begin + THREAD; place < places.end; place += THREADS) {
    const Point point = row_of(space, points, order[place]);
    lengths[place] = sketched(length_between(space, point, centre), cell);
    for (int j = 0; j < columns; ++j) {
      sketches[sketch_address(space, place, j)] = sketch_of_point(space, cell, j, point, centre);
    }
  }
}

// The lanes past the last place are scored too. One group.
KERNEL void clear_margin(const int64 end, const int64 columns, GLOBAL float* lengths,
                         GLOBAL float* sketches) {
  const Space space = {METRIC, (int)columns, 0, 0, 0};
  for (int64 place = end + THREAD; place < (end + BLOCK - 1) / BLOCK * BLOCK; place += THREADS) {
    lengths[place] = 0;
    for (int j = 0; j < columns; ++j) sketches[sketch_address(space, place, j)] = 0;
  }
}

// A tile of a distance matrix, from the element `corner` on. Its columns are `pitch` apart.
KERNEL void measure_pairs(GLOBAL const real* __restrict x, const int64 x_pitch, const int64 x_count,
                          GLOBAL const real* __restrict y, const int64 y_pitch, const int64 y_count,
                          const int64 columns, GLOBAL const real* weights, GLOBAL void* result,
                          const int64 type, const int64 corner, const int64 pitch) {
  const int64 down = (x_count + THREADS - 1) / THREADS;
  const int64 row = GROUP % down * THREADS + THREAD, first = GROUP / down * ABREAST;
  if (row >= x_count) return;
  const Space space = space_of(METRIC, (int)columns, weights);
  const Point point = point_at(x + row, x_pitch);
  real sums[ABREAST];
  sum_abreast(space, point, point_at(y + first, y_pitch), sums);
  const int64 at = corner + first * pitch + row;
  uint32 unsafe = 0;
  UNROLL
  for (int i = 0; i < ABREAST; ++i) {
    if (first + i >= y_count) continue;
    unsafe |= (uint32)!is_safe_sum(sums[i]) << i;
    store_real(result, type, at + i * pitch, distance_of_sum(METRIC, sums[i]));
  }
  for (int i = 0; unsafe >> i != 0; ++i) {
    if ((unsafe >> i & 1) == 0) continue;
    const real distance = distance_between(space, point, point_at(y + first + i, y_pitch));
    store_real(result, type, at + i * pitch, distance);
  }
}

// One list for each query, from those of its shares.
KERNEL void merge_shares(GLOBAL const real* __restrict share_distances,
                         GLOBAL const int* __restrict share_rows,
                         GLOBAL const int* __restrict share_sizes, const int64 count,
                         const int64 shares, const int64 k, GLOBAL real* distances,
                         GLOBAL int* rows, GLOBAL int* sizes) {
  if (INDEX >= count) return;
  const Space space = {METRIC, 0, 0, 0, 0};
  Shortlist list =
      empty_shortlist(space, distances + INDEX * k, rows + INDEX * k, (int)k, -1, infinity());
  for (int64 slot = INDEX * shares; slot < (INDEX + 1) * shares; ++slot) {
    for (int64 at = slot * k; at < slot * k + share_sizes[slot]; ++at) {
      offer(space, &list, share_distances[at], share_rows[at]);
    }
  }
  sort_shortlist(&list);
  sizes[INDEX] = share_sizes[INDEX * shares] < 0 ? -1 : list.size;
}

// From a list for each query of a batch to R's matrices, which have `pitch` rows.
KERNEL void publish(GLOBAL const real* distances, GLOBAL const int* rows, GLOBAL const int* sizes,
                    const Span batch, const int64 k, const int64 pitch, GLOBAL int* all_rows,
                    GLOBAL void* all_distances, const int64 type) {
  const int64 count = batch.end - batch.begin, query = INDEX % count, rank = INDEX / count;
  if (rank >= k) return;
  const int64 to = rank * pitch + batch.begin + query;
  const bool found = rank < sizes[query];
  all_rows[to] = found ? rows[query * k + rank] + 1 : int_na();
  store_real(all_distances, type, to, found ? distances[query * k + rank] : real_na());
}
