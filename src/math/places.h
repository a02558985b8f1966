// Finding elements: recycled ones, selected ones, and their order. Fields have 64 bits, so that all
// compilers lay them out alike.

// Counts elements as `each` repeats of each of `length` values, over and over. A GPU thread divides
// once, and then moves on by a fixed jump.
typedef struct {
  int64 repeat, value;
} Cursor;

typedef struct {
  int64 each, length;
  Cursor jump;
} Cycle;

FN Cursor cursor_at(Cycle cycle, int64 element) {
  const int64 run = element / cycle.each;
  const Cursor cursor = {element - run * cycle.each, run % cycle.length};
  return cursor;
}

FN Cursor jumped(Cycle cycle, Cursor cursor) {
  cursor.repeat += cycle.jump.repeat;
  cursor.value += cycle.jump.value;
  if (cursor.repeat >= cycle.each) {
    cursor.repeat -= cycle.each;
    ++cursor.value;
  }
  if (cursor.value >= cycle.length) cursor.value -= cycle.length;
  return cursor;
}

// `count` positions along a dimension, from 1 as in R: listed, or else evenly spaced.
typedef struct {
  int64 extent, count, first, step;
} Picks;

// NA is the least integer, so it is outside too.
FN bool is_inside(Picks picks, int64 position) { return position > 0 && position <= picks.extent; }

// What a transposition writes: everything, or in place below the diagonal.
enum { TRANSPOSE_ALL, MIRROR_UPPER, CLEAR_LOWER };

typedef struct {
  int64 bits, is_real, decreasing, missing_last;
} Ordering;

// An unsigned number of as many bits that sorts as the element should. Both zeros tie, as do all
// missing values.
FN uint64 ordering_key(Ordering how, uint64 element) {
  const uint64 sign = (uint64)1 << (how.bits - 1), all = sign | (sign - 1);
  const uint64 size = element & (sign - 1);
  const uint64 infinite = how.bits == 64 ? (uint64)0x7ff << 52 : (uint64)0xff << 23;
  if (how.is_real ? size > infinite : element == sign) return how.missing_last ? all : 0;
  const uint64 key = how.is_real && element >= sign ? sign - size : element ^ sign;
  return (how.decreasing ? (0 - key) & all : key) - (how.missing_last ? 1 : 0);
}
