// Scans pieces in DIRECTION 1 or -1, each from its summary in `carried`, if any.

#include "gpu/kernels/crew.h"

#if ALONE

// Short pieces, a thread to each. Two rows are in flight at a time.
FN void scan_piece(const Series* series, Seat seat, Summary s, Rules rules) {
  int64 row = DIRECTION > 0 ? seat.span.begin : seat.span.end - 1;
  ROLLED
  for (int left = (int)size_of(seat.span); left > 0; left -= 2, row += 2 * DIRECTION) {
    const int64 second = left > 1 ? row + DIRECTION : row;
    const real x = x_at(series, second), y = y_at(series, second);
    const Summary between = add_row(s, series, row);
    store(series, row, conclude(EXCLUSIVE ? s : between, rules));
    s = add(between, x, y, second);
    if (left > 1) store(series, second, conclude(EXCLUSIVE ? between : s, rules));
    if (SINGLE) s = settle(s);
  }
}

#else

// One step of a team: CHUNK rows for each member. They are loaded in turns, so that the reads
// coalesce, and through local memory each member gets a run of consecutive ones.
typedef struct {
  IN_LOCAL Cell* xs;
  IN_LOCAL real* ys;
  int64 first;
  int rows;
} Step;

// Calls each(i) for the member's turns, with no test on each if the step is full.
#define FOR_TURNS(step, seat, each)                                    \
  if (step.rows == seat.team * CHUNK) {                                \
    UNROLL                                                             \
    for (int j = 0; j < CHUNK; ++j) each(seat.member + j * seat.team); \
  } else {                                                             \
    for (int i = seat.member; i < step.rows; i += seat.team) each(i);  \
  }

FN void load_step(const Series* series, Step step, Seat seat) {
#define LOAD_X(i) step.xs[(i)*seat.across].value = x_at(series, step.first + DIRECTION * (int64)(i))
#define LOAD_Y(i) step.ys[(i)*seat.across] = y_at(series, step.first + DIRECTION * (int64)(i))
  FOR_TURNS(step, seat, LOAD_X);
  if (HAS_Y) FOR_TURNS(step, seat, LOAD_Y);
}

FN void store_step(const Series* series, Step step, Seat seat) {
#define STORE(i) store(series, step.first + DIRECTION * (int64)(i), step.xs[(i)*seat.across].result)
  FOR_TURNS(step, seat, STORE);
}

// Adds the member's own rows to `s`, and if `concludes` replaces each by its result.
FN Summary add_own(Summary s, const Series* series, Step step, Seat seat, bool concludes,
                   Rules rules) {
  const int at = seat.member * CHUNK;
  UNROLL
  for (int j = 0; j < CHUNK; ++j) {
    if (j >= step.rows - at) break;
    const int cell = (at + j) * seat.across;
    const Summary through = add(s, step.xs[cell].value, HAS_Y ? step.ys[cell] : y_at(series, 0),
                                step.first + DIRECTION * (at + j));
    if (concludes) step.xs[cell].result = conclude(EXCLUSIVE ? s : through, rules);
    s = through;
  }
  return s;
}

#endif

KERNEL void scan(OPERANDS, const Crew crew, GLOBAL const int64* piece_starts, const Shelf shelf,
                 GLOBAL const Summary* carried) {
  const Seat seat = seat_in(&task, crew, piece_starts);
  const Series series = SERIES(seat.series);
  const Rules rules = rules_in(&task);
  Summary before = carried && seat.busy ? carried[shelved(shelf, seat, seat.part)] : nothing();
#if ALONE
  scan_piece(&series, seat, before, rules);
#else
  LOCAL Cell xs[THREADS * CHUNK];
  LOCAL real ys[HAS_Y ? THREADS * CHUNK : 1];
  LOCAL Summary running[THREADS];
  const int at_once = seat.team * CHUNK, base = seat.slot * at_once * seat.across + seat.lane;
  for (int64 done = 0; done < crew.partition.size; done += at_once) {
    const Step step = {xs + base, ys + (HAS_Y ? base : 0),
                       DIRECTION > 0 ? seat.span.begin + done : seat.span.end - 1 - done,
                       (int)clamped(size_of(seat.span) - done, 0, at_once)};
    load_step(&series, step, seat);
    BARRIER;
    scan_team(add_own(nothing(), &series, step, seat, false, rules), running, seat);
    add_own(merge(before, earlier_members(running, seat)), &series, step, seat, true, rules);
    before = join(before, whole_team(running, seat));
    BARRIER;
    store_step(&series, step, seat);
  }
#endif
}
