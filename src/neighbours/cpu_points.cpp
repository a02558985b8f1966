#include "neighbours/cpu_points.h"

#include <algorithm>

#include "core/access.h"
#include "core/grouping.h"
#include "core/parallel.h"
#include "cpu/sort.h"

namespace gust::neighbours {
namespace {

Scratch<uint64> keys_of(const Measure& measure, const double* points, int64 count,
                        const Centres& centres, const Progress& progress) {
  const Space space = measure.space();
  const Loops& loops = loops_for(measure);
  Scratch<uint64> keys(count);
  const int64 work = centres.count * (space.columns + 1) / 8 + 20;
  const int64 run = PANEL * clamped(20000 / work, 1, 64);
  in_parallel(divide_up(count, run), threads_for(count * work), [&](Tasks& tasks) {
    const Scratch<double> panel(PANEL * space.columns);
    while (const auto task = tasks.next()) {
      const Span rows = nth_run({0, count}, run, *task);
      for (int64 first = rows.begin; first < rows.end; first += PANEL) {
        const auto point = [&](int64 lane) { return row_of(space, points, first + lane); };
        const int64 lanes = lesser(PANEL, rows.end - first);
        fill_panel(space, lanes, point, panel.data());
        int64 homes[PANEL];
        double sums[PANEL];
        loops.least_sums(space, panel.data(), centres.columns.data(), centres.count, homes, sums);
        for (int64 lane = 0; lane < lanes; ++lane) {
          keys[first + lane] = key_of(space, point(lane), centres.columns.data(), centres.count,
                                      centres.count, homes[lane], sums[lane]);
        }
      }
      if (tasks.worker() == 0) progress(real_nan());
    }
  });
  return keys;
}

void sort_within_cells(const uint64* keys, Arrangement& cells) {
  const auto count = static_cast<int64>(cells.starts.size()) - 1;
  in_parallel(divide_up(count, 16), threads_for(20 * cells.starts.back()), [&](Tasks& tasks) {
    cpu::Sorter sorter;
    Scratch<uint64> room;
    while (const auto task = tasks.next()) {
      const Span some = nth_run({0, count}, 16, *task);
      for (int64 cell = some.begin; cell < some.end; ++cell) {
        const int64 size = cells.starts[cell + 1] - cells.starts[cell];
        if (size < 2) continue;
        int* rows = &cells.order[cells.starts[cell]];
        uint64* items = room.room_for(size);
        for (int64 i = 0; i < size; ++i) items[i] = keys[rows[i]] << 32 | rows[i];
        const uint32* order = sorter.order(items, size);
        for (int64 i = 0; i < size; ++i) rows[i] = static_cast<int>(items[order[i]] & INT32_MAX);
      }
    }
  });
}

}  // namespace

const Loops& loops_for(const Measure& measure) {
  return GUST_WIDEST_TABLE(neighbour_loops)[measure.metric == MANHATTAN][measure.is_weighted];
}

Scratch<double> settled_rows(const Space& space, const Points& points, Span rows) {
  constexpr int64 most = 512;
  const int64 columns = space.columns;
  Scratch<double> settled(size_of(rows) * columns);
  const int64 run = clamped(16384 / columns, 16, most);
  for_each_run(rows, run, threads_for(2 * size_of(rows) * columns), [&](Span some) {
    double* to = &settled[(some.begin - rows.begin) * columns];
    double column[most];
    for (int64 j = 0; j < columns; ++j) {
      convert_here(points.part(some, j), {Type::f64, size_of(some), column});
      for (int64 i = 0; i < size_of(some); ++i) to[i * columns + j] = column[i];
    }
    for (int64 i = 0; i < size_of(some); ++i) settle_point(space, to + i * columns);
  });
  return settled;
}

Centres::Centres(const Space& space, const double* points, const std::vector<int>& rows)
    : count(static_cast<int64>(rows.size())),
      columns(count * space.columns),
      panels(round_up(count, PANEL) * space.columns) {
  for (int64 i = 0; i < count; ++i) {
    const Point centre = row_of(space, points, rows[i]);
    for (int64 j = 0; j < space.columns; ++j) columns[j * count + i] = centre.at[j];
  }
  for (int64 first = 0; first < count; first += PANEL) {
    const auto centre = [&](int64 lane) { return row_of(space, points, rows[first + lane]); };
    fill_panel(space, lesser(PANEL, count - first), centre, &panels[first * space.columns]);
  }
}

Arrangement arrange_by_cell(const Measure& measure, const double* points, int64 count,
                            const Centres& centres, const Progress& progress) {
  const Scratch<uint64> keys = keys_of(measure, points, count, centres, progress);
  const Codes homes{Scratch<uint32>(count), count, centres.count};
  for (int64 i = 0; i < count; ++i) homes.of_row[i] = home_of(keys[i]);

  Arrangement cells{std::vector<int>(count), {}};
  // Empty cells have no group, and start where the next cell does.
  const std::vector<int64> groups = sort_into_groups(homes, cells.order.data());
  for (size_t group = 0; group + 1 < groups.size(); ++group) {
    cells.starts.resize(homes.of_row[cells.order[groups[group]]] + 1, groups[group]);
  }
  cells.starts.resize(centres.count + 1, count);
  sort_within_cells(keys.data(), cells);
  return cells;
}

void measure_on_cpu(const Pairs& pairs, const Measure& measure) {
  const Space space = measure.space();
  const Loops& loops = loops_for(measure);
  const int64 rows = pairs.x.rows;
  const Scratch<double> x = settled_rows(space, pairs.x, {0, rows});
  const Scratch<double> y = settled_rows(space, pairs.y, {0, pairs.y.rows});

  // A tile's panels stay in cache, and its columns are long enough to be written quickly.
  constexpr int64 tallest = 1024, width = 256;
  const int64 height = PANEL * clamped(1024 / space.columns, 1, tallest / PANEL);
  const int64 down = divide_up(rows, height), tiles = down * divide_up(pairs.y.rows, width);
  std::atomic<int64> done{0};
  in_parallel(tiles, threads_for(pairs.result.length * (space.columns / 8 + 2)), [&](Tasks& tasks) {
    const Scratch<double> panels(height * space.columns);
    double column[tallest];
    while (const auto tile = tasks.next()) {
      const Span some = nth_run({0, rows}, height, *tile % down);
      const Span others = nth_run({0, pairs.y.rows}, width, *tile / down);
      for (int64 i = 0; i < size_of(some); i += PANEL) {
        const auto point = [&](int64 lane) {
          return row_of(space, x.data(), some.begin + i + lane);
        };
        fill_panel(space, lesser(PANEL, size_of(some) - i), point, &panels[i * space.columns]);
      }
      for (int64 other = others.begin; other < others.end; ++other) {
        for (int64 i = 0; i < size_of(some); i += PANEL) {
          loops.distances(space, &panels[i * space.columns], row_of(space, y.data(), other),
                          column + i);
        }
        convert_here({Type::f64, size_of(some), column},
                     pairs.result.part(shifted(some, other * rows)));
      }
      ++done;
      if (tasks.worker() == 0)
        pairs.progress(static_cast<double>(done) / static_cast<double>(tiles));
    }
  });
}

}  // namespace gust::neighbours
