#include "gpu/run.h"

#include "core/access.h"
#include "core/error.h"
#include "core/parallel.h"

namespace gust::gpu {
namespace {

const char* name_of(Type type) {
  constexpr const char* names[] = {"f64", "f32", "i32", "i64"};
  return names[static_cast<int>(type)];
}

const char* access_of(const Operand& operand) {
  const Layout& layout = operand.layout;
  if (operand.is_regular()) return layout.stride[0] == 1 ? "CONTIGUOUS" : "STRIDED";
  const bool unbroken = operand.map == nullptr && layout.axes == 1 && layout.every == 1;
  return unbroken && layout.stride[0] == 1 ? "NARROWED" : "IRREGULAR";
}

// A block stored row by row.
Layout staged_layout(Block block) {
  Layout layout = regular_layout(0, size_of(block.series), 1);
  layout.offset = -block.series.begin - block.rows.begin * size_of(block.series);
  return layout;
}

// Calls visit(part, its first element) for the blocks that make up some elements of a staged block.
template <typename Visit>
void for_each_part(Block block, Span elements, Visit visit) {
  const int64 width = size_of(block.series);
  for (int64 at = elements.begin; at < elements.end;) {
    const int64 row = block.rows.begin + at / width;
    const int64 series = block.series.begin + at % width;
    const int64 whole_rows = at % width == 0 ? (elements.end - at) / width : 0;
    const Block part{{series, lesser(series + elements.end - at, block.series.end)},
                     {row, row + greater(whole_rows, 1)}};
    visit(part, at - elements.begin);
    at += part.size();
  }
}

Buffer stage(const Run& run, const Operand& operand, Block block) {
  const Source source(run.job, operand);
  return run.device.upload(block.size(), sizeof(double), [&](Span elements, void* pinned) {
    for_each_part(block, elements, [&](Block part, int64 at) {
      source.read(part, static_cast<double*>(pinned) + at, size_of(part.series));
    });
  });
}

bool computes_in_single(const Device& device, const Job& job) {
  const auto fits = [&](const Operand& operand) {
    const Type type = operand.array.type;
    return !operand.exists() || type == Type::f32 || (type != Type::f64 && !device.has_double());
  };
  const bool single = job.x.array.buffer != nullptr && fits(job.x) && fits(job.y) &&
                      (fits(job.result) || (job.statistic->is_whole() && device.has_double()));
  if (!single && !device.has_double()) {
    fail("The ", device.backend(), " device has no double precision. Use backend = \"cpu\", or ",
         "to_device(x, precision = \"single\").");
  }
  return single;
}

}  // namespace

Run::Run(Device& device, const Job& job)
    : device(device),
      job(job),
      resident(job.x.array.buffer != nullptr),
      single(computes_in_single(device, job)),
      short_tally(job.segments.longest() < 1 << 29),
      starts_(upload_starts(job.segments)) {
  if (!resident) return;
  order_ = device.upload(job.x.map, job.x.layout.extent[0]);
  places_ = job.result.map == job.x.map
                ? Buffer()
                : device.upload(job.result.map, job.result.layout.extent[0]);
}

int64 Run::slab_size() const {
  const int64 quick = int64{1} << (device.info().is_cpu ? 22 : 30);
  if (resident) return quick;
  // Up to two inputs and a result, with as much again for working space.
  const int64 room =
      lesser((device.capacity() - device.in_use()) / 6, device.info().largest_buffer / 2);
  return clamped(room / 8, 1 << 12, lesser(quick, 1 << 26));
}

void Run::for_each_band(int64 rows, int64 size, const std::function<void(Span)>& visit) const {
  const int64 band = clamped(size / greater(rows, 1), 1, job.series);
  for (int64 k = 0; k * band < job.series; ++k) visit(nth_run(job.all_series(), band, k));
}

int64 Run::chunk_for(int64 threads, int64 summaries, int64 most) const {
  const int64 real_bytes = single ? 4 : 8;
  const int64 row_bytes =
      (job.statistic->is_whole() ? 8 : real_bytes) + (job.y.exists() ? real_bytes : 0);
  const int64 room = (device.info().local_memory - 128) / threads;
  const int64 rows = (room - summaries * job.statistic->summary_bytes) / row_bytes;
  return (clamped(rows, 1, most) - 1) | 1;
}

int64 Run::real_bits(double x) const { return single ? same_bits<int>(to_f32(x)) : bits_of(x); }

Buffer Run::upload_starts(const Parts& parts) const {
  return device.upload(parts.starts(), parts.partition().count + 1);
}

Slab::Slab(const Run& run, Span series, Span held, Span results) : run(run) {
  const Job& job = run.job;
  task = {job.x.layout,
          job.y.layout,
          job.result.layout,
          series,
          held,
          results,
          job.segments.partition(),
          job.policy.min_obs,
          job.policy.na_rm ? 1 : 0,
          run.real_bits(job.na_value.value_or(0)),
          run.real_bits(job.parameter),
          run.real_bits(run.single ? job.parameter - to_f32(job.parameter) : 0)};
  if (run.resident) return;
  task.x = task.y = staged_layout({series, held});
  task.result = staged_layout({series, results});
  x_ = stage(run, job.x, {series, held});
  if (job.y.exists()) y_ = stage(run, job.y, {series, held});
  result_ = run.device.allocate(Block{series, results}.size() * bytes_of(Type::f64));
}

Program Slab::program(const char* source, int64 threads) const {
  const Job& job = run.job;
  const Statistic& statistic = *job.statistic;
  Program program{source, threads};
  int64 axes = 1;
  const auto describe = [&](const std::string& name, const Operand& given, const Layout& layout) {
    const Operand operand = run.resident ? given : Operand{{}, layout};
    program.define(name + "_TYPE", name_of(operand.array.type));
    program.define(name + "_ACCESS", access_of(operand));
    axes = greater(axes, operand.layout.axes);
  };
  describe("X", job.x, task.x);
  describe("Y", job.y.exists() ? job.y : job.x, task.x);
  describe("RESULT", job.result, task.result);
  program.define("AXIS_LIMIT", axes)
      .define("SINGLE", run.single ? 1 : 0)
      .define("SHORT_TALLY", run.short_tally ? 1 : 0)
      .define("HAS_Y", job.y.exists() ? 1 : 0)
      .define("SUBSTITUTES", run.resident && job.na_value ? 1 : 0)
      .define("WHOLE_RESULT", statistic.is_whole() ? 1 : 0)
      .define("STORES_POSITIONS", run.resident && statistic.result == A_POSITION ? 1 : 0)
      .define("THE_COMBINER", statistic.combiner)
      .define("FINISH", statistic.finish)
      .define("INPUT", statistic.input)
      .define("MISSING", statistic.missing);
  return program;
}

void Slab::launch(const Program& program, const char* kernel, int64 groups,
                  std::initializer_list<Argument> arguments) const {
  const Job& job = run.job;
  const auto buffer_of = [](const Operand& operand, const Buffer& staged) -> const Buffer& {
    return operand.array.buffer != nullptr ? *operand.array.buffer : staged;
  };
  std::vector<Argument> all{task,
                            buffer_of(job.x, x_),
                            buffer_of(job.y, y_),
                            buffer_of(job.result, result_),
                            run.order_,
                            job.result.map == job.x.map ? run.order_ : run.places_,
                            run.starts_};
  all.insert(all.end(), arguments);
  run.device.launch(program, kernel, groups, all);
}

Buffer Slab::list(const Windows& windows) const {
  if (windows.is_fixed()) return {};
  return run.device.upload(size_of(task.results), sizeof(Span), [&](Span rows, void* pinned) {
    windows.find(run.job, shifted(rows, task.results.begin), static_cast<Span*>(pinned));
  });
}

void Slab::finish() const {
  const Block block{task.series, task.results};
  if (!run.resident) {
    const Sink sink(run.job);
    run.device.download(result_, block.size(), sizeof(double), [&](Span elements, void* pinned) {
      for_each_part(block, elements, [&](Block part, int64 at) {
        sink.write(part, static_cast<double*>(pinned) + at, size_of(part.series));
      });
    });
  } else if (const int64 held = Block{task.series, task.held}.size();
             held > 0 && held < run.job.size()) {
    run.device.wait();
  }
  check_interrupt();
}

}  // namespace gust::gpu
