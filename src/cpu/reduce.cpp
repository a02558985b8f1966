#include "cpu/cpu.h"
#include "cpu/folding.h"

namespace gust::cpu {

void reduce(const Job& given) {
  const Job job = across_short_segments(given);
  const InstructionSet& instructions = instruction_set();
  const Loops& loops = loops_for(job, instructions);
  const Plan plan(job, greater(256, (1 << 15) / job.series));
  const Sink sink(job);

  const auto finish = [&](int64 segment, Span band, LaneSummaries summaries) {
    std::array<double, WIDEST_TILE> results;
    loops.conclude(job, summaries, size_of(band), results.data());
    sink.write({band, {segment, segment + 1}}, results.data(), size_of(band));
  };
  if (plan.pieces.split) {
    carry(loops, plan, summarise_pieces(job, instructions, plan), false, finish);
  } else {
    fold_pieces(job, instructions, plan, finish);
  }
}

}  // namespace gust::cpu
