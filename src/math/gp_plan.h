// What a pass over a tile of points is told. Every field has eight bytes, on any device.

enum { MATERN52, GAUSSIAN, MATERN32, EXPONENTIAL };

// math/gp_passes.h defines each.
#define GUST_GP_PASSES(PASS) \
  PASS(standardise)          \
  PASS(sum_values)           \
  PASS(sum_slopes)           \
  PASS(sum_squares)          \
  PASS(finish_values)        \
  PASS(finish_slopes)        \
  PASS(finish_covariances)

// Runs are taken this many at a time, and columns are padded to a multiple of ROW_UNIT.
enum { RUNS_AT_ONCE = 8, ROW_UNIT = 16 };

typedef struct {
  // The tile's points, and the distance between columns in all that has a row for each.
  int64 points, pitch;
  // The training points, or runs.
  int64 runs, run_pitch;
  int64 inputs, trend_terms;
  // The runs are shared out in parts, each with `sum_columns` sums for every point.
  int64 part_size, parts, sum_columns;
  // Whether the points are the runs themselves, so that only the upper triangle matters.
  int64 symmetric;
  int64 uses_tile;
  // A finished value is offset + scale * sum, and no less than `least`.
  double offset, scale, least;
} Plan;
