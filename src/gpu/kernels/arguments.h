// What the host passes to kernels. Every field has 64 bits, so all compilers lay them out alike.

// The part of a job that one launch works on.
typedef struct {
  Layout x, y, result;
  Span series;
  Span held;     // the rows of the input that may be read
  Span results;  // the rows of the result that may be written
  Partition segments;
  int64 min_obs, na_rm;
  int64 na_value, parameter, parameter_low;  // the bits of a `real`
} Task;

// How the threads of a group share parts: `across` series side by side, `team` threads for each,
// and as many parts as that leaves room for. Both are given as powers of two.
typedef struct {
  int64 across_bits, team_bits;
  Partition partition;
  Span parts;
} Crew;

// Summaries are stored series by series, each with these parts.
typedef Span Shelf;

// Tile k holds the windows that start from row k * outputs. Tiles `lap` apart read the same rows,
// so they are run close together.
typedef struct {
  WindowShape shape;
  Span numbers;
  int64 outputs, lap, laps;
} Tiles;

enum { TILES_IN_A_ROW = 128, BATCH = 16, CENSUS_ROWS = 1 << 15 };
