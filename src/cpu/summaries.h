#pragma once

#include "core/memory.h"
#include "cpu/loops.h"

namespace gust::cpu {

inline const Loops& loops_for(const Job& job, const InstructionSet& instructions) {
  return instructions.loops[job.statistic->line()];
}

inline void copy(const Loops& loops, LaneSummaries from, LaneSummaries to, int64 lanes) {
  for (int64 w = 0; w < loops.words; ++w) {
    std::memcpy(to.words + w * to.pitch, from.words + w * from.pitch, lanes * sizeof(Word));
  }
}

// Room for a summary in each of some lanes, and for a vector's overrun past the last.
class Summaries {
 public:
  Summaries(const Loops& loops, int64 lanes)
      : pitch_(round_up(lanes, LANES) + LANES), room_(loops.words * pitch_) {
    loops.clear(from(0), pitch_);
  }

  LaneSummaries from(int64 lane) const { return {room_.data() + lane, pitch_}; }

 private:
  int64 pitch_;
  Scratch<Word> room_;
};

}  // namespace gust::cpu
