#include "core/parallel.h"
#include "gpu/crew.h"
#include "gpu/gpu.h"
#include "gpu/sources.h"

namespace gust::gpu {
namespace {

int64 floor_divide(int64 a, int64 b) { return a / b - (a % b < 0 ? 1 : 0); }

// A pyramid over the rows that a slab holds, for each of its series.
struct Forest {
  Forest(const Slab& slab, int64 leaf_bits, int64 longest)
      : pyramid(pyramid_for(slab.task.held, leaf_bits, longest)) {
    if (pyramid.levels == 0) return;
    const Run& run = slab.run;
    const int64 series = size_of(slab.task.series);
    const int64 each = nodes_below(pyramid, pyramid.levels);
    nodes = run.device.allocate(series * each * run.job.statistic->summary_bytes);

    const Span leaves = nodes_of(pyramid, 0);
    const int64 leaf = int64{1} << leaf_bits;
    const Teams teams(run, run.device.threads(), leaf, run.job.series < 4 ? 16 : leaf);
    const Crew crew = teams.crew(Parts(run.job.all_rows().end, leaf, 1).partition(), leaves);
    slab.launch(teams.program(slab, sources::fold), "fold", teams.groups(slab, leaves),
                {crew, Buffer(), Shelf{leaves.begin, leaves.begin + each}, nodes});
    const Program upper = slab.program(sources::pyramid);
    for (int64 level = 1; level < pyramid.levels; ++level) {
      slab.launch_each(upper, "grow", series * size_of(nodes_of(pyramid, level)),
                       {pyramid, nodes, level});
    }
  }

  Pyramid pyramid;
  Buffer nodes;
};

void sweep(const Slab& slab, const Windows& windows, const Forest& forest, bool edges_only) {
  const Span rows = slab.task.results;
  const int64 batches = divide_up(rows.end, BATCH) - rows.begin / BATCH;
  slab.launch_each(slab.program(sources::sweep, lesser(slab.run.device.threads(), 128)),
                   "sweep_windows", batches * size_of(slab.task.series),
                   {windows.shape(), slab.list(windows), forest.pyramid, forest.nodes,
                    slab.run.job.all_rows().end, int64{edges_only ? 1 : 0}});
}

// The sizes that slide.cl is compiled for.
struct Tiling {
  Tiling(const Run& run, int64 width) {
    const Job& job = run.job;
    const int64 summary_bytes = job.statistic->summary_bytes;
    const int64 most_threads = lesser(run.device.threads(), summary_bytes > 48 ? 128 : 256);
    // A thread keeps a suffix of each row of its chunk in registers.
    const int64 fitting = run.chunk_for(most_threads, 2, summary_bytes > 48 ? 7 : 15);
    chunk = width >= fitting ? fitting : width >= 5 ? 5 : width >= 3 ? 3 : 1;
    repeat = fitting / chunk;
    const int64 own = chunk * repeat;

    const int64 shallowest = most_threads / 32 * own;
    const bool is_short = 4 * width <= shallowest || job.all_rows().end + width <= shallowest;
    across = job.series >= 16 && is_short ? 32 : job.series > 2 ? 4 : job.series;
    // Small groups overlap their loads and sums better, but larger ones hold more series.
    int64 team = across == 1 ? greater(most_threads / 2, 1) : most_threads / across;
    wide = width > team * own / 4 && repeat == 1;
    if (wide)
      team = lesser(greater(most_threads / 2 / across, 1),
                    int64{1} << (bits_for(width / own + 1) - 1));
    threads = team * across;
    outputs = wide ? team * own : (team * own - width + 1) / own * own;
    far = wide && width > 3 * outputs;
    leaf_bits = greater(bits_for(team), 5);
  }

  int64 threads, chunk, repeat, across, outputs, leaf_bits;
  bool wide, far;
};

void slide_tiles(const Slab& slab, const Windows& windows, const Tiling& tiling, Span numbers) {
  const WindowShape shape = windows.shape();
  const int64 series = size_of(slab.task.series);
  const int64 count = size_of(numbers);
  // Nearer tiles find their rows still in the cache anyway.
  const int64 apart = shape.width / tiling.outputs;
  const int64 lap = apart >= 4 * TILES_IN_A_ROW ? lesser(apart, count) : count;
  const Tiles tiles{shape, numbers, tiling.outputs, lap, divide_up(count, lap)};

  const Forest forest(slab, tiling.leaf_bits, tiling.far ? shape.width : 0);
  Buffer middles;
  if (tiling.far) {
    middles = slab.run.device.allocate(series * count * slab.run.job.statistic->summary_bytes);
    slab.launch_each(slab.program(sources::pyramid), "find_middles", series * count,
                     {forest.pyramid, forest.nodes, tiles, middles});
  }
  const Program program = slab.program(sources::slide, tiling.threads)
                              .define("CHUNK", tiling.chunk)
                              .define("REPEAT", tiling.repeat)
                              .define("ACROSS", tiling.across)
                              .define("WIDE", tiling.far    ? 2
                                              : tiling.wide ? 1
                                                            : 0);
  const int64 turns = tiling.wide ? round_up(lap, TILES_IN_A_ROW) * tiles.laps : count;
  slab.launch(program, "slide", turns * divide_up(series, tiling.across), {tiles, middles});
  if (windows.partial) sweep(slab, windows, forest, true);
}

void slide(const Run& run, const Windows& windows) {
  const WindowShape shape = windows.shape();
  const Tiling tiling(run, shape.width);
  const Span all = run.job.all_rows();
  const Span numbers{floor_divide(-shape.back, tiling.outputs),
                     floor_divide(all.end - 1 - shape.back, tiling.outputs) + 1};
  const int64 size = run.slab_size();
  const int64 least_rows = lesser(4 * greater(shape.width, tiling.outputs), all.end);
  run.for_each_band(least_rows, size, [&](Span band) {
    const int64 rows = greater(size / size_of(band) - shape.width, shape.width / 4);
    const int64 step =
        size_of(band) * all.end <= size ? size_of(numbers) : divide_up(rows, tiling.outputs);
    for (int64 k = 0; k * step < size_of(numbers); ++k) {
      const Span some = nth_run(numbers, step, k);
      const Span starts{some.begin * tiling.outputs, some.end * tiling.outputs};
      const Span held{starts.begin - BATCH, starts.end + shape.width + BATCH};
      const Slab slab(run, band, within(held, all), within(shifted(starts, shape.back), all));
      slide_tiles(slab, windows, tiling, some);
      slab.finish();
    }
  });
}

void for_each_batch(const Run& run, const Windows& windows, int64 size,
                    const std::function<void(const Slab&)>& compute) {
  for (const Batch& batch : batches_of(run.job, windows, size / run.job.series)) {
    run.for_each_band(greater(size_of(batch.rows), size_of(batch.reach)), 2 * size, [&](Span band) {
      const Slab slab(run, band, batch.reach, batch.rows);
      compute(slab);
      slab.finish();
    });
  }
}

void weigh(const Run& run, const Windows& windows) {
  const WindowShape shape = windows.shape();
  const Buffer weights =
      run.device.upload(shape.width, run.single ? 4 : 8, [&](Span some, void* to) {
        for (int64 k = 0; k < size_of(some); ++k) {
          const double weight = windows.weights[some.begin + k];
          if (run.single) static_cast<float*>(to)[k] = to_f32(weight);
          if (!run.single) static_cast<double*>(to)[k] = weight;
        }
      });
  // Launches are kept short enough for Ctrl-C.
  const int64 threads = run.device.threads();
  const int64 at_once = round_up(
      divide_up(run.device.info().is_cpu ? 1 << 26 : int64{1} << 33, shape.width), threads);
  for_each_batch(run, windows, run.slab_size() / 2, [&](const Slab& slab) {
    const int64 count = Block{slab.task.series, slab.task.results}.size();
    for (int64 done = 0; done < count; done += at_once) {
      if (done > 0) run.device.wait();
      check_interrupt();
      slab.launch_each(slab.program(sources::weigh), "weigh_windows", lesser(at_once, count - done),
                       {shape, weights, done});
    }
  });
}

}  // namespace

void move(Device& device, const Job& job, const Windows& windows) {
  const Run run(device, job);
  if (windows.weights != nullptr) return weigh(run, windows);
  if (windows.slides(job)) return slide(run, windows);
  // Listed windows take twice the memory of the rows.
  for_each_batch(run, windows, lesser(run.slab_size() / 4, 1 << 25), [&](const Slab& slab) {
    sweep(slab, windows, Forest(slab, 5, windows.longest(job)), false);
  });
}

}  // namespace gust::gpu
