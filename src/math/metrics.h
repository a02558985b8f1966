// Distances between points, for scalar dialects.

enum { EUCLIDEAN, MANHATTAN, COSINE };
typedef float rough;

#include "math/metric_terms.h"

typedef struct {
  int metric, columns;
  GLOBAL const real* weights;
  GLOBAL const real* stretches;  // what a weight does to a difference
  real slack;                    // four times the relative error of a length in single precision
} Space;

// `table` holds the weights and then the stretches.
FN Space space_of(int metric, int columns, GLOBAL const real* table) {
  const Space space = {metric, columns, table, table + columns, (real)(columns + 8) / (1 << 22)};
  return space;
}

typedef struct {
  GLOBAL const real* at;
  int64 stride;
} Point;

FN Point point_at(GLOBAL const real* at, int64 stride) {
  const Point point = {at, stride};
  return point;
}

// Of points stored row by row.
FN Point row_of(Space space, GLOBAL const real* points, int64 row) {
  return point_at(points + row * space.columns, 1);
}

FN real difference_in(int column, Point a, Point b) {
  return a.at[column * a.stride] - b.at[column * b.stride];
}

FN real stretched_difference(Space space, int column, Point a, Point b) {
  return space.stretches[column] * difference_in(column, a, b);
}

FN real sum_between(Space space, Point a, Point b) {
  real sum = 0;
  for (int j = 0; j < space.columns; ++j) {
    sum = add_term(space.metric, sum, space.weights[j], difference_in(j, a, b));
  }
  return sum;
}

// For points so close or so far apart that the plain sum is not safe.
FN real rescaled_length(Space space, Point a, Point b) {
  real largest = 0;
  for (int j = 0; j < space.columns; ++j) {
    const real size = fabs(stretched_difference(space, j, a, b));
    largest = size > largest ? size : largest;
  }
  if (largest == 0 || !is_finite(largest)) return largest;
  const real scale = power_of_two(-exponent_of(largest));
  real sum = 0;
  for (int j = 0; j < space.columns; ++j) {
    sum = add_term(space.metric, sum, 1, stretched_difference(space, j, a, b) * scale);
  }
  return length_of_sum(space.metric, sum) / scale;
}

FN real length_given(Space space, Point a, Point b, real sum) {
  return is_safe_sum(sum) ? length_of_sum(space.metric, sum) : rescaled_length(space, a, b);
}

FN real distance_given(Space space, Point a, Point b, real sum) {
  if (is_nan(sum)) return real_na();
  return space.metric == COSINE ? distance_of_sum(COSINE, sum) : length_given(space, a, b, sum);
}

FN real length_at(Space space, real distance) {
  return space.metric == COSINE ? sqrt(2 * distance) : distance;
}

FN real length_between(Space space, Point a, Point b) {
  return length_given(space, a, b, sum_between(space, a, b));
}

FN real distance_between(Space space, Point a, Point b) {
  return distance_given(space, a, b, sum_between(space, a, b));
}

// Puts a point into the form that the functions above expect. One that has no distances gets NaN as
// its first coordinate.
FN void settle_point(Space space, GLOBAL real* point) {
  bool valid = true;
  real largest = 0;
  for (int j = 0; j < space.columns; ++j) {
    valid = valid && is_finite(point[j]);
    if (space.weights[j] == 0) point[j] = 0;
    largest = fabs(point[j]) > largest ? fabs(point[j]) : largest;
  }
  if (space.metric == COSINE) {
    // Dividing by the largest first gives multiples of one vector the same bits.
    real sum = 0;
    for (int j = 0; j < space.columns; ++j) sum = add_term(COSINE, sum, 1, point[j] / largest);
    const real length = length_of_sum(COSINE, sum);
    for (int j = 0; j < space.columns; ++j) point[j] = point[j] / largest / length;
  }
  if (!valid) point[0] = real_nan();
}

FN bool is_valid(Point point) { return !is_nan(point.at[0]); }
