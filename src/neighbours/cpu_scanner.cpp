#include "neighbours/cpu_scanner.h"

#include <algorithm>

#include "core/parallel.h"

namespace gust::neighbours {
namespace {

// The first place whose length is not below a bound, to within a block on the side asked for.
// Lengths are sorted only by their leading bits, which the margin of a ring allows for.
Span bracket(const float* lengths, Span places, float bound) {
  int64 low = places.begin, size = size_of(places);
  while (size > BLOCK / 2) {
    const int64 half = size / 2;
    low += lengths[low + half] < bound ? half : 0;
    size -= half;
  }
  return {low, low + size};
}

}  // namespace

// A piece stays in the first-level cache while every squad scores it.
Scanner::Scanner(const CpuCover& cover, const Loops& loops, const Lookup& lookup)
    : cover_(cover),
      space_(cover.space),
      loops_(loops),
      lookup_(lookup),
      piece_size_(clamped(8192 / space_.columns / BLOCK, 4, PIECE / BLOCK) * BLOCK) {}

void Scanner::scan(int64 index) {
  if (visitors_.empty()) return;
  prepare(index);
  const Cell& cell = cover_.cells[index];
  Span surplus = surplus_twins(cell, lookup_.k);
  if (size_of(surplus) == 0) surplus = {cell.places.end, cell.places.end};
  for (const Span part : {Span{cell.places.begin, surplus.begin}, {surplus.end, cell.places.end}}) {
    for (int64 begin = part.begin; begin < part.end;) {
      const int64 end = lesser(begin / BLOCK * BLOCK + piece_size_, part.end);
      scan_piece({begin, end});
      begin = end;
    }
  }
  visitors_.clear();
}

void Scanner::prepare(int64 index) {
  const Cell cell = cover_.cells[index];
  const Space space = space_;
  const Point centre = cover_.centre(index);
  const auto count = static_cast<int64>(visitors_.size());
  float* sketch = sketches_.room_for(count * space.columns);
  spans_.clear();
  for (int64 first = 0; first < count; first += SQUAD) {
    Ring ring = no_ring();
    for (int64 i = first; i < lesser(first + SQUAD, count); ++i) {
      Visitor& visitor = visitors_[i];
      visitor.sight = sight_of(cell, visitor.to_cell);
      ring =
          around_both(ring, ring_of(space, cover_.layout.kind, visitor.sight, visitor.list->reach));
      for (int j = 0; j < space.columns; ++j) {
        *sketch++ = sketch_of_query(space, cell, j, visitor.at, centre);
      }
    }
    spans_.push_back({bracket(cover_.lengths.data(), cell.places, ring.inner).begin,
                      bracket(cover_.lengths.data(), cell.places, ring.outer).end});
  }
}

void Scanner::scan_piece(Span piece) {
  const auto count = static_cast<int64>(visitors_.size());
  for (int64 first = 0; first < count; first += SQUAD) {
    const Span places = within(spans_[first / SQUAD], piece);
    if (size_of(places) == 0) continue;
    Squad squad;
    for (int64 q = 0; q < SQUAD; ++q) {
      const int64 i = lesser(first + q, count - 1);
      squad.sketches[q] = &sketches_[i * space_.columns];
      squad.limits[q] = highest_score(space_, visitors_[i].sight, visitors_[i].list->reach);
    }
    const int64 origin = places.begin / BLOCK * BLOCK;
    const unsigned hopeful = loops_.score(space_, squad, &cover_.sketches[origin * space_.columns],
                                          &cover_.lengths[origin],
                                          divide_up(places.end - origin, BLOCK), scores_.data());
    for (int64 q = 0; hopeful != 0 && q < lesser(SQUAD, count - first); ++q) {
      if ((hopeful >> q & 1) == 0) continue;
      collect(visitors_[first + q], &scores_[q * PIECE], origin, shifted(places, -origin));
    }
    if ((work_ += size_of(places) * space_.columns) > 1 << 20) {
      work_ = 0;
      check_interrupt();
    }
  }
}

void Scanner::collect(const Visitor& visitor, const float* scores, int64 origin, Span some) {
  const Space space = space_;
  Shortlist list = *visitor.list;
  float limit = highest_score(space, visitor.sight, list.reach);
  if (loops_.mark(scores, some, limit, marks_) > 2 * lookup_.k + 4 && lookup_.k > 0) {
    narrow(visitor, scores, some);
    list.reach = visitor.list->reach;
    limit = highest_score(space, visitor.sight, list.reach);
    loops_.mark(scores, some, limit, marks_);
  }

  // A count needs no distance for a point that is surely inside.
  const float inside = list.capacity > 0
                           ? -HUGE_VALF
                           : sure_score(space, visitor.sight, length_at(space, list.worst));
  const int* rows = &cover_.layout.order[origin];
  int hits[PIECE];
  int64 count = 0;
  for (int64 block = some.begin / BLOCK; block * BLOCK < some.end; ++block) {
    for (uint32 bits = marks_[block]; bits != 0; bits &= bits - 1) {
      const int hit = static_cast<int>(block * BLOCK) + __builtin_ctz(bits);
      if (scores[hit] < inside) {
        list.size += rows[hit] != list.own_row;
      } else {
        cover_.prefetch(rows[hits[count++] = hit]);
      }
    }
  }
  double distances[PIECE];
  for (int64 i = 0; i < count; ++i) {
    distances[i] = distance_between(space, visitor.at, cover_.point(rows[hits[i]]));
  }
  for (int64 i = 0; i < count; ++i) offer(space, &list, distances[i], rows[hits[i]]);
  *visitor.list = list;
}

// Bisects for a length that surely holds enough points, which is much cheaper than listing many and
// dropping them again.
void Scanner::narrow(const Visitor& visitor, const float* scores, Span some) {
  const Sight& sight = visitor.sight;
  const int64 enough = lookup_.k + lookup_.leaves_out_self;
  double low = std::max(0.0, sight.to_cell - sight.radius) / sight.scale;
  double high = std::min(visitor.list->reach, (sight.to_cell + sight.radius) / sight.scale);
  for (int step = 0; step < 12; ++step) {
    const double length = (low + high) / 2;
    const int64 count = loops_.mark(scores, some, sure_score(space_, sight, length), marks_);
    if (count < enough) {
      low = length;
      continue;
    }
    high = length;
    narrow_reach(visitor.list, length * (1 + space_.slack) + reach_of(space_, 0));
    if (count <= enough + enough / 4 + 1) break;
  }
}

}  // namespace gust::neighbours
