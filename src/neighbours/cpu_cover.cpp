#include "neighbours/cpu_cover.h"

#include <algorithm>
#include <numeric>

#include "core/parallel.h"
#include "neighbours/cpu_convoy.h"

namespace gust::neighbours {
namespace {

class CpuCloud final : public Cloud {
 public:
  CpuCloud(const Points& points, Measure measure)
      : measure_(std::move(measure)),
        count_(points.rows),
        points_(settled_rows(measure_.space(), points, {0, points.rows})) {}

  std::unique_ptr<Cover> cover(Plan plan, const Progress& progress) const override {
    if (plan.starts.empty()) {
      const Centres centres(measure_.space(), points_.data(), plan.representatives);
      Arrangement cells = arrange_by_cell(measure_, points_.data(), count_, centres, progress);
      plan.order = std::move(cells.order);
      plan.starts = std::move(cells.starts);
    }
    return std::make_unique<CpuCover>(measure_, points_.data(), std::move(plan));
  }

 private:
  Measure measure_;
  int64 count_;
  Scratch<double> points_;
};

// Queries with the same home, side by side, visit the same cells.
std::vector<Traveller> travellers_of(const CpuCover& cover, const double* queries, Span rows) {
  const int64 count = size_of(rows);
  std::vector<Traveller> travellers;
  travellers.reserve(count);
  const auto add = [&](int64 i, int64 home) {
    travellers.push_back({rows.begin + i, home, row_of(cover.space, queries, i)});
  };
  if (cover.layout.kind == RUNS) {
    for (int64 i = 0; i < count; ++i) add(i, -1);
    return travellers;
  }
  const auto [order, starts] =
      arrange_by_cell(cover.measure, queries, count, cover.centres, [](double) {});
  for (int64 home = 0; home < cover.centres.count; ++home) {
    for (int64 turn = starts[home]; turn < starts[home + 1]; ++turn) add(order[turn], home);
  }
  return travellers;
}

}  // namespace

std::unique_ptr<Cloud> cloud_on_cpu(const Points& points, const Measure& measure) {
  return std::make_unique<CpuCloud>(points, measure);
}

CpuCover::CpuCover(const Measure& measure, const double* points, Plan plan)
    : measure(measure),
      space(measure.space()),
      points(points),
      layout(std::move(plan)),
      centres(space, points, layout.representatives),
      cells(centres.count) {
  const int64 places = round_up(layout.starts.back(), BLOCK);
  // The lanes past the last place are scored too.
  std::fill_n(sketches.room_for(places * space.columns) + (places - BLOCK) * space.columns,
              BLOCK * space.columns, 0);
  std::fill_n(lengths.room_for(places) + places - BLOCK, BLOCK, 0);
  in_parallel(centres.count, threads_for(places * (2 * space.columns + 10)), [&](Tasks& tasks) {
    Scratch<double> room;
    while (const auto cell = tasks.next()) sketch_cell(*cell, room);
  });
}

void CpuCover::sketch_cell(int64 index, Scratch<double>& room) {
  const Span places{layout.starts[index], layout.starts[index + 1]};
  const int* rows = layout.order.data() + places.begin;
  const Point middle = centre(index);
  double* exact_lengths = room.room_for(size_of(places));
  double radius = 0;
  int64 twins = 0;
  for (int64 i = 0; i < size_of(places); ++i) {
    if (i % 65536 == 65535) check_interrupt();
    prefetch(rows[lesser(i + 12, size_of(places) - 1)]);
    exact_lengths[i] = length_between(space, point(rows[i]), middle);
    radius = std::max(radius, exact_lengths[i]);
    twins += exact_lengths[i] == 0;
  }
  const Cell cell = cells[index] = cell_of(layout.kind, places, twins, radius);
  for (int64 i = 0; i < size_of(places); ++i) {
    if (i % 65536 == 65535) check_interrupt();
    lengths[places.begin + i] = sketched(exact_lengths[i], cell);
    float* sketch = &sketches[sketch_address(space, places.begin + i, 0)];
    for (int j = 0; j < space.columns; ++j) {
      sketch[j * BLOCK] = sketch_of_point(space, cell, j, point(rows[i]), middle);
    }
  }
}

void CpuCover::search(const Lookup& lookup) const {
  const Loops& loops = loops_for(measure);
  const int64 total = lookup.queries.rows;
  const int64 batch = clamped((int64{1} << 23) / space.columns, CONVOY, int64{1} << 18);
  const int64 scanned = layout.starts.back() / (layout.kind == BALLS ? centres.count : 1);
  std::atomic<int64> done{0};
  for (int64 first = 0; first < total; first += batch) {
    const Span rows{first, lesser(first + batch, total)};
    const Scratch<double> queries = settled_rows(space, lookup.queries, rows);
    const std::vector<Traveller> travellers = travellers_of(*this, queries.data(), rows);

    const int64 count = size_of(rows);
    const int64 threads = threads_for(count * (2000 + scanned / 256 * space.columns));
    const int64 size = lesser(CONVOY, round_up(divide_up(count, threads), SQUAD));
    in_parallel(divide_up(count, size), threads, [&](Tasks& tasks) {
      Convoy convoy(*this, loops, lookup);
      while (const auto task = tasks.next()) {
        const Span some = nth_run({0, count}, size, *task);
        convoy.travel(&travellers[some.begin], size_of(some));
        done += size_of(some);
        if (tasks.worker() == 0) {
          lookup.progress(static_cast<double>(done) / static_cast<double>(total));
        }
      }
    });
  }
}

}  // namespace gust::neighbours
