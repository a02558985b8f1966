#include "gpu/kernels/crew.h"

enum { IN_FLIGHT = ALONE || HAS_Y ? 8 : 16 };

// All the loads are issued before the first value is needed.
FN Summary add_turns(Summary s, const Series* series, int64 row, int stride, int count) {
  real xs[IN_FLIGHT], ys[IN_FLIGHT];
  UNROLL
  for (int j = 0; j < count; ++j) {
    xs[j] = x_at(series, row + j * stride);
    ys[j] = y_at(series, row + j * stride);
  }
  UNROLL
  for (int j = 0; j < count; ++j) s = add(s, xs[j], ys[j], row + j * stride);
  return s;
}

// Summarises pieces onto a shelf. With no shelf, the pieces are segments and get their results.
KERNEL void fold(OPERANDS, const Crew crew, GLOBAL const int64* piece_starts, const Shelf shelf,
                 GLOBAL Summary* summaries) {
  const Seat seat = seat_in(&task, crew, piece_starts);
  const Series series = SERIES(seat.series);

  // Members take turns, so that their reads coalesce, unless the order matters.
  const int stride = INPUT == X_IN_ORDER ? 1 : seat.team;
  const Span turns = {seat.span.begin + seat.member, seat.span.end};
  const Span rows = INPUT == X_IN_ORDER ? share_of(seat) : turns;
  Summary s = nothing();
  int64 row = rows.begin;
  ROLLED
  for (; row + (IN_FLIGHT - 1) * stride < rows.end; row += IN_FLIGHT * stride) {
    s = add_turns(s, &series, row, stride, IN_FLIGHT);
    if (SINGLE) s = settle(s);
  }
  ROLLED
  for (; !ALONE && row + 3 * stride < rows.end; row += 4 * stride)
    s = add_turns(s, &series, row, stride, 4);
  ROLLED
  for (; row + stride < rows.end; row += 2 * stride) s = add_turns(s, &series, row, stride, 2);
  if (row < rows.end) s = add_row(s, &series, row);

#if !ALONE
  LOCAL Summary running[THREADS];
  scan_team(settle(s), running, seat);
  s = whole_team(running, seat);
#endif
  if (!seat.busy || seat.member > 0) return;
  if (summaries) {
    summaries[shelved(shelf, seat, seat.part)] = settle(s);
  } else {
    store(&series, seat.part, conclude(s, rules_in(&task)));
  }
}

// Joins the pieces of each segment. A reduction stores the result. A scan, which goes in
// `direction` 1 or -1, replaces each piece's summary by that of the pieces before it.
KERNEL void carry(OPERANDS, const Crew crew, GLOBAL const int64* first_pieces, const Shelf shelf,
                  GLOBAL Summary* summaries, const int64 direction) {
  LOCAL Summary running[THREADS];
  const Seat seat = seat_in(&task, crew, first_pieces);
  const Series series = SERIES(seat.series);
  const Span share = share_of(seat);
  const int64 mirror = seat.span.begin + seat.span.end - 1;

  Summary s = nothing();
  for (int64 k = share.begin; k < share.end; ++k) {
    s = join(s, summaries[shelved(shelf, seat, direction < 0 ? mirror - k : k)]);
  }
  scan_team(s, running, seat);
  if (direction == 0) {
    if (seat.busy && seat.member == 0) {
      store(&series, seat.part, conclude(whole_team(running, seat), rules_in(&task)));
    }
    return;
  }
  s = settle(earlier_members(running, seat));
  for (int64 k = share.begin; k < share.end; ++k) {
    const int64 at = shelved(shelf, seat, direction < 0 ? mirror - k : k);
    const Summary piece = summaries[at];
    summaries[at] = s;
    s = join(s, piece);
  }
}
