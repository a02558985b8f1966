// A thread's place in a Crew, and what the members of a team do together. The two commonest crews
// are compiled apart: threads that work ALONE, and a whole group of 2^TOGETHER as one team.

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
  const int across_bits = TOGETHER ? 0 : (int)crew.across_bits;
  const int team_bits = ALONE ? 0 : TOGETHER ? TOGETHER : (int)crew.team_bits;
  seat.across = 1 << across_bits;
  seat.team = 1 << team_bits;
  seat.lane = THREAD & (seat.across - 1);
  seat.member = THREAD >> across_bits & (seat.team - 1);
  seat.slot = THREAD >> (across_bits + team_bits);
  const uint32 bands = (uint32)((size_of(task->series) + seat.across - 1) >> across_bits);
  const uint32 turn = bands == 1 ? (uint32)GROUP : (uint32)GROUP / bands;
  seat.series = ((int64)((uint32)GROUP - turn * bands) << across_bits) + seat.lane;
  seat.part = crew.parts.begin + seat.slot + (int64)turn * (THREADS >> (across_bits + team_bits));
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
