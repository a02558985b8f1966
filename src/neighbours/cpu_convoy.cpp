#include "neighbours/cpu_convoy.h"

#include <algorithm>

#include "core/parallel.h"

namespace gust::neighbours {

Convoy::Convoy(const CpuCover& cover, const Loops& loops, const Lookup& lookup)
    : cover_(cover),
      space_(cover.space),
      loops_(loops),
      lookup_(lookup),
      scanner_(cover, loops, lookup) {}

void Convoy::travel(const Traveller* travellers, int64 count) {
  assemble(travellers, count);
  const int kind = cover_.layout.kind;
  if (kind != RUNS) {
    for (const Party& party : parties_) visit_home(party);
  }
  if (kind != BALLS) {
    plan_route();
    for (const auto& [apart, cell] : route_) visit(cell);
  }
  for (Member& member : members_) {
    Shortlist& list = member.list;
    if (list.capacity > 1000) check_interrupt();
    sort_shortlist(&list);
    lookup_.deliver(member.query, {list.distances, list.rows, list.size});
  }
}

void Convoy::assemble(const Traveller* travellers, int64 count) {
  int64 capacity = 0;
  for (int64 i = 0; i < count; ++i) capacity += lookup_.capacity(travellers[i].query);
  double* distances = distances_.room_for(capacity);
  int* rows = rows_.room_for(capacity);

  members_.clear();
  parties_.clear();
  for (const Traveller* one = travellers; one < travellers + count; ++one) {
    if (!is_valid(one->at)) {
      lookup_.deliver(one->query, {nullptr, nullptr, -1});
      continue;
    }
    const auto next = static_cast<int64>(members_.size());
    if (next == 0 || members_.back().home != one->home) parties_.push_back({{next, next}, 0, {}});
    ++parties_.back().members.end;
    const auto room = static_cast<int>(lookup_.capacity(one->query));
    const int own_row = lookup_.leaves_out_self ? static_cast<int>(one->query) : -1;
    members_.push_back(
        {*one, empty_shortlist(space_, distances, rows, room, own_row, lookup_.radius), 0});
    distances += room;
    rows += room;
  }

  const auto size = static_cast<int64>(members_.size());
  panels_.room_for(round_up(size, PANEL) * space_.columns);
  for (int64 first = 0; first < size; first += PANEL) {
    const auto point = [&](int64 lane) { return members_[first + lane].at; };
    fill_panel(space_, lesser(PANEL, size - first), point, &panels_[first * space_.columns]);
  }
}

void Convoy::visit_home(const Party& party) {
  const int64 home = members_[party.members.begin].home;
  for (int64 i = party.members.begin; i < party.members.end; ++i) {
    Member& member = members_[i];
    member.to_home = length_between(space_, member.at, cover_.centre(home));
    scanner_.admit(member.at, member.to_home, member.list);
  }
  scanner_.scan(home);
}

// The cells within some party's horizon, nearest first.
void Convoy::plan_route() {
  const int64 cells = cover_.centres.count, pitch = round_up(cells, PANEL);
  route_.clear();
  if (cover_.layout.kind == RUNS) {
    for (int64 cell = 0; cell < cells; ++cell) route_.emplace_back(0, cell);
    return;
  }
  double* nearest = apart_.room_for(static_cast<int64>(parties_.size() + 1) * pitch);
  std::fill_n(nearest, cells, real_nan());
  double* apart = nearest;
  for (Party& party : parties_) {
    party.apart = apart += pitch;
    const Point centre = cover_.centre(members_[party.members.begin].home);
    for (int64 first = 0; first < cells; first += PANEL) {
      loops_.lengths(space_, &cover_.centres.panels[first * space_.columns], centre, apart + first);
    }
    for (int64 i = party.members.begin; i < party.members.end; ++i) {
      const Member& member = members_[i];
      party.horizon = std::max(party.horizon, horizon(space_, member.to_home, member.list.reach));
    }
    for (int64 cell = 0; cell < cells; ++cell) {
      if (apart[cell] <= party.horizon && !(nearest[cell] < apart[cell]))
        nearest[cell] = apart[cell];
    }
  }
  for (int64 cell = 0; cell < cells; ++cell) {
    if (!is_nan(nearest[cell]) && size_of(cover_.cells[cell].places) > 0) {
      route_.emplace_back(nearest[cell], cell);
    }
  }
  std::sort(route_.begin(), route_.end());
}

void Convoy::visit(int64 index) {
  const Cell cell = cover_.cells[index];
  const Space space = space_;
  const bool prunes = cover_.layout.kind == VORONOI;
  double to_cell[CONVOY];
  int64 measured = 0;
  for (const Party& party : parties_) {
    const double apart = prunes ? party.apart[index] : 0;
    if (apart > party.horizon || members_[party.members.begin].home == index) continue;
    measured = greater(measured, party.members.begin / PANEL * PANEL);
    for (; measured < party.members.end; measured += PANEL) {
      loops_.lengths(space, &panels_[measured * space.columns], cover_.centre(index),
                     to_cell + measured);
    }
    // Whether a member stops here is too hard to predict for a branch.
    int64 stopping[CONVOY];
    int64 count = 0;
    for (int64 i = party.members.begin; i < party.members.end; ++i) {
      const Member& member = members_[i];
      stopping[count] = i;
      count += !prunes ||
               !is_out_of_reach(space, cell, to_cell[i], member.to_home, apart, member.list.reach);
    }
    for (const int64* i = stopping; i < stopping + count; ++i) {
      scanner_.admit(members_[*i].at, to_cell[*i], members_[*i].list);
    }
  }
  scanner_.scan(index);
}

}  // namespace gust::neighbours
