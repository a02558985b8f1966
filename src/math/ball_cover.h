// The geometry of a Random Ball Cover: which cells and points a query can pass over. Each test errs
// towards looking, by more than rounding can undo, and looks if it meets a NaN.

// How points are shared among cells, which decides how a search may use them.
enum {
  RUNS,     // as they come: every cell is scanned in full
  VORONOI,  // each with its nearest representative, nearest first
  BALLS     // each representative with its nearest points: a query scans only its home cell
};

// Sketches are stored in blocks of this many points, column by column.
enum { BLOCK = 32 };

// Points are sorted by a key: their cell, then the leading bits of their length from its centre.
enum { KEY_FRACTION_BITS = 11, KEY_LENGTH_BITS = 11 + KEY_FRACTION_BITS };

typedef struct {
  Span places;
  int64 twins;  // how many of its first points coincide with the representative
  real radius;
  real scale;  // a power of two that brings the radius near 1, so that floats do not overflow
} Cell;

FN Cell cell_of(int kind, Span places, int64 twins, real radius) {
  const Cell cell = {places, kind == RUNS ? 0 : twins, radius, power_of_two(-exponent_of(radius))};
  return cell;
}

// The places of identical points that come too late to be among the k nearest of any query.
FN Span surplus_twins(Cell cell, int64 k) {
  const int64 end = cell.places.begin + cell.twins;
  const Span surplus = {k > 0 ? lesser(cell.places.begin + k + 1, end) : end, end};
  return surplus;
}

// The key of a point, given the representative with the least sum. Representatives lie column by
// column, `pitch` apart.
FN uint64 key_of(Space space, Point point, GLOBAL const real* centres, int64 count, int64 pitch,
                 int64 home, real sum) {
  if (!is_valid(point)) return 0;
  real length = length_given(space, point, point_at(centres + home, pitch), sum);
  if (length > 0 && !is_safe_sum(sum)) {
    for (int64 other = 0; other < count; ++other) {
      const real to_other = length_between(space, point, point_at(centres + other, pitch));
      if (to_other < length) home = other, length = to_other;
    }
  }
  const int64 leading = shifted_down(bits_of(length), FRACTION_BITS - KEY_FRACTION_BITS);
  return (uint64)(home << KEY_LENGTH_BITS | greater(leading, length > 0));
}

FN int home_of(uint64 key) { return (int)(key >> KEY_LENGTH_BITS); }

FN int64 sketch_address(Space space, int64 place, int column) {
  return (place / BLOCK * space.columns + column) * BLOCK + place % BLOCK;
}

// What is too large here has made its Sight blind, so any finite value will do.
FN float sketched(real value, Cell cell) {
  value *= cell.scale;
  return fabs(value) < (real)((int64)1 << 60) ? (float)value : 0.0f;
}

FN float sketch_of_point(Space space, Cell cell, int column, Point point, Point centre) {
  return sketched(stretched_difference(space, column, point, centre), cell);
}

FN float sketch_of_query(Space space, Cell cell, int column, Point query, Point centre) {
  const float offset = sketch_of_point(space, cell, column, query, centre);
  return space.metric == MANHATTAN ? offset : -2 * offset;
}

// A cell whose representative is further than this from the query's own holds nothing in reach.
FN real horizon(Space space, real to_home, real reach) {
  return 2 * (to_home + reach) * (1 + space.slack);
}

// Whether a cell lies wholly out of reach: beyond its ball, or beyond the bisector of its
// representative and that of the query's home, which are `apart`.
FN bool is_out_of_reach(Space space, Cell cell, real to_cell, real to_home, real apart,
                        real reach) {
  const real margin = space.slack * (to_cell + to_home + reach);
  const real lead = to_cell - to_home - margin;
  const real to_bisector = space.metric == MANHATTAN ? lead : lead * ((to_cell + to_home) / apart);
  return (to_cell - cell.radius - margin > reach) |
         ((to_bisector > 2 * reach * (1 + space.slack)) & is_finite(to_bisector));
}

// A cell as a query sees it, in the cell's scale.
typedef struct {
  real scale, to_cell, radius;
  bool is_blind;  // scores mean nothing, so every point is checked
} Sight;

FN Sight sight_of(Cell cell, real to_cell) {
  const real scaled_length = to_cell * cell.scale;
  const Sight sight = {cell.scale, scaled_length, cell.radius * cell.scale,
                       !(scaled_length < (real)((int64)1 << 50) && is_finite(cell.radius))};
  return sight;
}

// More than all that underflow can do to a score.
FN real underflow(void) { return power_of_two(-100); }

// The score of a point at a length from the query, plus `errors` times the most it can be off by.
FN float score_at(Space space, Sight sight, real length, real errors) {
  const real near = length * sight.scale, beyond = sight.to_cell + near;
  const real size = sight.to_cell + (errors > 0 && beyond < sight.radius ? beyond : sight.radius);
  if (space.metric == MANHATTAN) return (float)(near + errors * (space.slack * size + underflow()));
  return (float)((near - sight.to_cell) * beyond +
                 errors * (space.slack * size * size + underflow()));
}

// No point in reach scores more than this.
FN float highest_score(Space space, Sight sight, real reach) {
  return sight.is_blind ? (float)infinity() : score_at(space, sight, reach, 1);
}

// Every point that scores no more than this is nearer than `length`.
FN float sure_score(Space space, Sight sight, real length) {
  if (sight.is_blind) return (float)-infinity();
  return score_at(space, sight, length * (1 - space.slack), -1);
}

// The sketched lengths from the representative between which the points in reach lie.
typedef struct {
  float inner, outer;
} Ring;

FN Ring ring_of(Space space, int kind, Sight sight, real reach) {
  const real near = reach * sight.scale;
  const real margin =
      (space.slack + power_of_two(1 - KEY_FRACTION_BITS)) * (sight.to_cell + near) + underflow();
  const Ring all = {(float)-infinity(), (float)infinity()};
  const Ring ring = {(float)(sight.to_cell - near - margin),
                     (float)(sight.to_cell + near + margin)};
  return kind == RUNS || sight.is_blind ? all : ring;
}

FN Ring no_ring(void) {
  const Ring ring = {(float)infinity(), (float)-infinity()};
  return ring;
}

FN Ring around_both(Ring a, Ring b) {
  const Ring ring = {a.inner < b.inner ? a.inner : b.inner, a.outer > b.outer ? a.outer : b.outer};
  return ring;
}
