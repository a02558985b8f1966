#include "gpu/kernels/crew.h"

// Scans pieces, each from its summary in `carried`, if any. A team loads CHUNK rows for each member
// in turns, and through local memory each member gets a run of consecutive ones.
KERNEL void scan(OPERANDS, const Crew crew, GLOBAL const int64* piece_starts, const Shelf shelf,
                 GLOBAL const Summary* carried, const int64 direction, const int64 exclusive) {
  LOCAL Cell xs[THREADS * CHUNK];
  LOCAL real ys[HAS_Y ? THREADS * CHUNK : 1];
  LOCAL Summary running[THREADS];
  const Seat seat = seat_in(&task, crew, piece_starts);
  const Series series = SERIES(seat.series);
  const Rules rules = rules_in(&task);
  const int sign = (int)direction, at_once = seat.team * CHUNK, turn = seat.team * seat.across;
  const int base = seat.slot * at_once * seat.across + seat.lane;
  const int in_turn = base + seat.member * seat.across;
  const int in_order = base + seat.member * CHUNK * seat.across;

  Summary before = carried && seat.busy ? carried[shelved(shelf, seat, seat.part)] : nothing();
  for (int64 done = 0; done < crew.partition.size; done += at_once) {
    const int64 first = sign > 0 ? seat.span.begin + done : seat.span.end - 1 - done;
    const int left = (int)clamped(size_of(seat.span) - done, 0, at_once);
    const int own = (int)clamped(left - seat.member * CHUNK, 0, CHUNK);
    const int64 own_first = first + sign * seat.member * CHUNK;

    real loaded[CHUNK];
    UNROLL
    for (int j = 0; j < CHUNK; ++j) {
      const int i = j * seat.team + seat.member;
      loaded[j] = i < left ? x_at(&series, first + sign * i) : 0;
      if (HAS_Y && i < left) ys[in_turn + j * turn] = y_at(&series, first + sign * i);
    }
    UNROLL
    for (int j = 0; j < CHUNK; ++j) xs[in_turn + j * turn].value = loaded[j];
    BARRIER;

#define ADD_OWN(s, j)                          \
  add(s, xs[in_order + (j)*seat.across].value, \
      HAS_Y ? ys[in_order + (j)*seat.across] : y_at(&series, 0), own_first + sign * (j))
    Summary s = nothing();
    for (int j = 0; j < own; ++j) s = ADD_OWN(s, j);
    scan_team(s, running, seat);
    s = merge(before, earlier_members(running, seat));
    before = join(before, whole_team(running, seat));
    for (int j = 0; j < own; ++j) {
      const Summary through = ADD_OWN(s, j);
      xs[in_order + j * seat.across].result = conclude(exclusive ? s : through, rules);
      s = through;
    }
    BARRIER;

    UNROLL
    for (int j = 0; j < CHUNK; ++j) {
      const int i = j * seat.team + seat.member;
      if (i < left) store(&series, first + sign * i, xs[in_turn + j * turn].result);
    }
  }
}
