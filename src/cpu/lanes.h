#pragma once

// Moving rows between operands and tiles. Where many series lie side by side they are the lanes.
// Otherwise the lanes are stretches of one series, which are transposed on the way.

#include <array>

#include "core/access.h"
#include "core/memory.h"
#include "cpu/loops.h"

namespace gust::cpu {

struct Lanes {
  Span series;
  bool abreast;
  // The rows whose results each stretch stores, and the row that its offsets count from. Lanes that
  // are abreast all follow the first.
  std::array<Span, LANES> rows{};
  std::array<int64, LANES> origins{};

  int64 count() const { return abreast ? round_up(size_of(series), LANES) : LANES; }
  int64 longest() const;
};

// The most lanes in a tile.
constexpr int64 WIDEST_TILE = 1024;

inline bool goes_abreast(const Job& job) { return job.series >= LANES; }

// One thread's room for a tile of a job's input. A tile lasts until the next is loaded.
class Loader {
 public:
  Loader(const Job& job, const InstructionSet& instructions)
      : instructions_(instructions), x_(job, job.x), y_(job, job.y) {}

  Tile load(const Lanes& lanes, Span offsets);

 private:
  Panel load(const Source& source, const Lanes& lanes, Span offsets, Scratch<double>& room);

  const InstructionSet& instructions_;
  Source x_, y_;
  Scratch<double> x_room_, y_room_;
};

// Stores results whose pitch is the number of lanes.
void store(const InstructionSet& instructions, const Sink& sink, const Lanes& lanes, Span offsets,
           const double* results);

}  // namespace gust::cpu
