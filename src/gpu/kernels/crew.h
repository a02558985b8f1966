// A thread's place in a Crew, and what the members of a team do together.

#include "gpu/kernels/statistic.h"

typedef struct {
  int across, team;
  int lane, member, slot;
  int64 series;  // counted from the task's first
  int64 part;
  Span span;  // empty for a thread with nothing to do
  bool busy;
} Seat;

FN Seat seat_in(const Task* task, Crew crew, GLOBAL const int64* part_starts) {
  Seat seat;
  seat.across = (int)crew.across;
  seat.team = (int)crew.team;
  seat.lane = THREAD & (seat.across - 1);
  seat.member = THREAD / seat.across & (seat.team - 1);
  seat.slot = THREAD / (seat.across * seat.team);
  const uint32 bands = (uint32)(size_of(task->series) + seat.across - 1) / seat.across;
  seat.series = (int64)((uint32)GROUP % bands) * seat.across + seat.lane;
  seat.part = crew.parts.begin + seat.slot +
              (int64)((uint32)GROUP / bands) * (THREADS / (seat.across * seat.team));
  seat.busy = seat.series < size_of(task->series) && seat.part < crew.parts.end;
  seat.span.begin = seat.span.end = 0;
  if (seat.busy) seat.span = span_of_part(crew.partition, part_starts, seat.part);
  return seat;
}

FN int64 shelved(Shelf shelf, Seat seat, int64 part) {
  return seat.series * size_of(shelf) + part - shelf.begin;
}

// The member's share of its part, when the part is divided in order.
FN Span share_of(Seat seat) {
  const int64 each = (size_of(seat.span) + seat.team - 1) / seat.team;
  const Span share = {lesser(seat.span.begin + seat.member * each, seat.span.end),
                      lesser(seat.span.begin + (seat.member + 1) * each, seat.span.end)};
  return share;
}

// Leaves in running[THREAD] the summary of this member and those before it.
FN void scan_team(Summary s, IN_LOCAL Summary* running, Seat seat) {
  running[THREAD] = s;
  BARRIER;
  for (int back = 1; back < seat.team; back *= 2) {
    if (seat.member >= back) s = merge(running[THREAD - back * seat.across], s);
    BARRIER;
    running[THREAD] = s;
    BARRIER;
  }
}

FN Summary earlier_members(IN_LOCAL const Summary* running, Seat seat) {
  return seat.member > 0 ? running[THREAD - seat.across] : nothing();
}

FN Summary whole_team(IN_LOCAL const Summary* running, Seat seat) {
  return settle(running[THREAD + (seat.team - 1 - seat.member) * seat.across]);
}
