#include "cpu/lanes.h"

#include <algorithm>

namespace gust::cpu {
namespace {

// Rows that need converting pass through a buffer that stays in the first-level cache.
constexpr int64 run_rows = 256;
using Runs = std::array<std::array<double, run_rows + LANES>, LANES>;

const std::array<double, run_rows> zeros{};
const std::array<int64, WIDEST_TILE> no_origins{};

}  // namespace

int64 Lanes::longest() const {
  int64 most = 0;
  for (const Span lane : rows) most = greater(most, size_of(lane));
  return most;
}

Tile Loader::load(const Lanes& lanes, Span offsets) {
  const Panel x = load(x_, lanes, offsets, x_room_);
  const Panel y = y_.exists() ? load(y_, lanes, offsets, y_room_) : x;
  if (!lanes.abreast)
    return {x, y, LANES, size_of(offsets), lanes.origins.data(), offsets.begin, 1};
  return {
      x, y, lanes.count(), size_of(offsets), no_origins.data(), lanes.origins[0] + offsets.begin,
      1};
}

Panel Loader::load(const Source& source, const Lanes& lanes, Span offsets, Scratch<double>& room) {
  const int64 pitch = lanes.count();
  if (lanes.abreast) {
    const Block block{lanes.series, shifted(offsets, lanes.origins[0])};
    const int64 spare = pitch - size_of(lanes.series);
    if (const double* values = source.in_place(block, spare)) return {values, source.stride()};
    double* panel = room.room_for(size_of(offsets) * pitch);
    // Stale bits in the spare lanes could be subnormal numbers, which are slow.
    for (int64 row = 1; spare > 0 && row <= size_of(offsets); ++row) {
      std::fill_n(panel + row * pitch - LANES, LANES, 0.0);
    }
    source.read(block, panel, pitch);
    return {panel, pitch};
  }

  double* panel = room.room_for(size_of(offsets) * pitch);
  Runs buffers;
  std::array<const double*, LANES> runs{};
  for (int64 done = 0; done < size_of(offsets); done += run_rows) {
    const Span run = nth_run(offsets, run_rows, done / run_rows);
    for (int64 lane = 0; lane < LANES; ++lane) {
      const Block block{lanes.series, shifted(run, lanes.origins[lane])};
      runs[lane] =
          size_of(lanes.rows[lane]) > 0 ? source.packed(block, buffers[lane].data()) : zeros.data();
    }
    instructions_.interleave(runs.data(), size_of(run), panel + done * LANES);
  }
  return {panel, pitch};
}

void store(const InstructionSet& instructions, const Sink& sink, const Lanes& lanes, Span offsets,
           const double* results) {
  if (lanes.abreast) {
    return sink.write({lanes.series, shifted(offsets, lanes.origins[0])}, results, lanes.count());
  }
  Runs buffers;
  std::array<double*, LANES> runs{};
  for (int64 done = 0; done < size_of(offsets); done += run_rows) {
    const Span run = nth_run(offsets, run_rows, done / run_rows);
    const auto rows_of = [&](int64 lane) { return shifted(run, lanes.origins[lane]); };
    const auto stored_of = [&](int64 lane) { return within(rows_of(lane), lanes.rows[lane]); };
    for (int64 lane = 0; lane < LANES; ++lane) {
      const bool whole = size_of(stored_of(lane)) == size_of(run);
      double* target = whole ? sink.in_place(lanes.series.begin, rows_of(lane)) : nullptr;
      runs[lane] = target != nullptr ? target : buffers[lane].data();
    }
    instructions.separate(results + done * LANES, size_of(run), runs.data());
    for (int64 lane = 0; lane < LANES; ++lane) {
      const Span stored = stored_of(lane);
      if (runs[lane] != buffers[lane].data() || size_of(stored) == 0) continue;
      sink.write({lanes.series, stored}, runs[lane] + (stored.begin - rows_of(lane).begin), 1);
    }
  }
}

}  // namespace gust::cpu
