#pragma once

#include "core/memory.h"
#include "cpu/loops.h"

namespace gust::cpu {

// A pyramid of summaries for each series of a job, good for spans of up to `longest` rows. It is
// empty if such spans are quick to add up row by row.
class Forest {
 public:
  Forest(const Job& job, const InstructionSet& instructions, int64 longest);

  Tree of(int64 series) const { return {pyramid_, node(series, 0)}; }

 private:
  void grow_leaves(const Job& job, const InstructionSet& instructions);
  Word* node(int64 series, int64 index) const {
    return words_.data() + (series * nodes_per_series_ + index) * loops_.words;
  }

  const Loops& loops_;
  Pyramid pyramid_;
  int64 nodes_per_series_;
  Scratch<Word> words_;
};

}  // namespace gust::cpu
