#include "neighbours/gpu_points.h"

#include <cfloat>

#include "core/access.h"
#include "core/error.h"
#include "core/host.h"
#include "core/parallel.h"

namespace gust::neighbours {
namespace {

static_assert(int{STORED_F32} == static_cast<int>(Type::f32) &&
              int{STORED_I32} == static_cast<int>(Type::i32));

int64 free_bytes(const gpu::Device& device) { return device.capacity() - device.in_use(); }

// Calls visit(rows, column, first element) for the pieces of columns that make up some elements of
// a matrix with these rows.
template <typename Visit>
void for_each_column(Span rows, Span elements, const Visit& visit) {
  for (int64 at = elements.begin; at < elements.end;) {
    const int64 first = rows.begin + at % size_of(rows);
    const Span some{first, lesser(first + elements.end - at, rows.end)};
    visit(some, at / size_of(rows), at - elements.begin);
    at += size_of(some);
  }
}

}  // namespace

GpuSpace::GpuSpace(gpu::Device& device, const Measure& measure)
    : device(device),
      metric(measure.metric),
      columns(measure.columns),
      is_weighted(measure.is_weighted),
      type(measure.single ? Type::f32 : Type::f64),
      real_bytes(bytes_of(type)) {
  if (!measure.single) {
    weights = device.upload(measure.table.data(), 2 * columns);
    return;
  }
  for (const double weight : measure.table) {
    if (weight == 0 || (weight >= FLT_MIN && weight <= FLT_MAX)) continue;
    fail("`weights` must be within the range of single precision, not ", weight, ".");
  }
  const std::vector<float> rounded(measure.table.begin(), measure.table.end());
  weights = device.upload(rounded.data(), 2 * columns);
}

gpu::Program GpuSpace::program(const char* source, int64 threads) const {
  constexpr const char* metrics[] = {"EUCLIDEAN", "MANHATTAN", "COSINE"};
  return gpu::Program{source, threads}
      .define("SINGLE", type == Type::f32)
      .define("METRIC", metrics[metric]);
}

void GpuSpace::run(const char* kernel, int64 threads,
                   const std::vector<gpu::Argument>& arguments) const {
  device.launch(
      program(gpu::sources::neighbour_points, device.threads()).define("WEIGHTED", is_weighted),
      kernel, divide_up(threads, device.threads()), arguments);
}

int64 GpuSpace::budget() const {
  return lesser(lesser(free_bytes(device) / 8, device.info().largest_buffer / 2), int64{1} << 28);
}

// Memory is the only sign of a GPU's speed that both drivers give.
int64 GpuSpace::work_per_slice() const {
  return device.info().is_cpu ? int64{1} << 28 : 12 * device.info().memory;
}

int64 GpuSpace::groups_at_once() const {
  return device.info().is_cpu ? thread_limit() : divide_up(device.info().memory, 1 << 26);
}

Buffer GpuSpace::settled_rows(const Points& points, Span rows) const {
  const int64 count = size_of(rows);
  Buffer settled = device.allocate(count * columns * real_bytes);
  const auto settle = [&](const Buffer& values, Type stored, int64 pitch, Span some) {
    run("settle", count,
        {values, static_cast<int64>(stored), pitch, some, columns, weights, settled});
  };
  if (points.values.buffer != nullptr) {
    settle(*points.values.buffer, points.values.type, points.rows, rows);
    return settled;
  }
  const Buffer staged =
      device.upload(count * columns, real_bytes, [&](Span elements, void* pinned) {
        const Array stage{type, size_of(elements), pinned};
        for_each_column(rows, elements, [&](Span some, int64 column, int64 at) {
          convert_here(points.part(some, column), stage.part({at, at + size_of(some)}));
        });
      });
  settle(staged, type, count, {0, count});
  return settled;
}

Gathered GpuSpace::gather(const Buffer& points, const Buffer& picks, Span some) const {
  const int64 pitch = round_up(size_of(some), ABREAST);
  Buffer values = device.allocate(pitch * columns * real_bytes);
  run("gather", pitch, {points, columns, picks, some, pitch, values});
  return {std::move(values), size_of(some), pitch};
}

SortedKeys GpuSpace::sort_by_cell(const Buffer& points, int64 count, const Gathered& centres,
                                  const Progress& progress) const {
  SortedKeys sorted{device.allocate(8 * count), device.allocate(4 * count)};
  const int64 slice = greater(
      lesser(budget() / (columns * real_bytes), work_per_slice() / (8 * centres.count * columns)),
      1);
  for (int64 first = 0; first < count; first += slice) {
    if (first > 0) {
      device.wait();
      check_interrupt();
      progress(real_nan());
    }
    const Span rows{first, lesser(first + slice, count)};
    const Gathered some = gather(points, {}, rows);
    run("find_keys", some.count,
        {some.values, some.pitch, rows, centres.values, centres.pitch, centres.count, columns,
         weights, sorted.keys, sorted.order});
  }
  device.sort_pairs(sorted.keys, sorted.order, count, KEY_LENGTH_BITS + bits_for(centres.count));
  return sorted;
}

int64 rows_that_fit(const gpu::Device& device, const Points& points) {
  // As uploaded and as settled, or as settled and sketched twice over, with room to sort.
  const auto fit = [&] { return free_bytes(device) / 2 / (16 * points.columns + 32); };
  if (fit() < points.rows) host.collect_garbage(true);
  return lesser(fit(), device.info().largest_buffer / (8 * points.columns + 8));
}

void measure_on_gpu(gpu::Device& device, const Pairs& pairs, const Measure& measure) {
  const GpuSpace space(device, measure);
  const int64 rows = pairs.x.rows, columns = space.columns;
  const int64 most_points = greater(space.budget() / (8 * columns), 1);
  const int64 most_stored =
      pairs.result.buffer != nullptr ? pairs.result.length : space.budget() / 8;
  const int64 most_pairs =
      greater(lesser(most_stored, space.work_per_slice() / 8 / (columns + 8)), 1);
  const int64 height = lesser(lesser(rows, most_points), divide_up(most_pairs, ABREAST));
  const int64 width = clamped(most_pairs / height, 1, most_points);
  const auto gathered = [&](const Points& points, Span some) {
    return space.gather(space.settled_rows(points, some), {}, {0, size_of(some)});
  };

  int64 done = 0;
  for (int64 top = 0; top < rows; top += height) {
    const Span some{top, lesser(top + height, rows)};
    const Gathered x = gathered(pairs.x, some);
    for (int64 left = 0; left < pairs.y.rows; left += width) {
      const Gathered y = gathered(pairs.y, {left, lesser(left + width, pairs.y.rows)});
      const auto measure_into = [&](const Buffer& result, Type type, int64 corner, int64 pitch) {
        space.run("measure_pairs", round_up(x.count, device.threads()) * y.pitch / ABREAST,
                  {x.values, x.pitch, x.count, y.values, y.pitch, y.count, columns, space.weights,
                   result, static_cast<int64>(type), corner, pitch});
      };
      const int64 count = x.count * y.count;
      if (pairs.result.buffer != nullptr) {
        measure_into(*pairs.result.buffer, pairs.result.type, left * rows + top, rows);
        device.wait();
      } else {
        const Buffer tile = device.allocate(count * space.real_bytes);
        measure_into(tile, space.type, 0, x.count);
        device.download(tile, count, space.real_bytes, [&](Span elements, void* pinned) {
          const Array stage{space.type, size_of(elements), pinned};
          for_each_column(some, elements, [&](Span part, int64 column, int64 at) {
            convert_here(stage.part({at, at + size_of(part)}),
                         pairs.result.part(shifted(part, (left + column) * rows)));
          });
        });
      }
      check_interrupt();
      pairs.progress(static_cast<double>(done += count) / static_cast<double>(pairs.result.length));
    }
  }
}

}  // namespace gust::neighbours
