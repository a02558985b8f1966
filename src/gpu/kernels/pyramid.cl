#include "gpu/kernels/statistic.h"

// Fills one level above the leaves, for each series.
KERNEL void grow(OPERANDS, const Pyramid pyramid, GLOBAL Summary* nodes, const int64 level) {
  const Span parents = nodes_of(pyramid, level), children = nodes_of(pyramid, level - 1);
  if (INDEX >= size_of(parents) * size_of(task.series)) return;
  const int64 k = INDEX % size_of(parents);
  nodes += INDEX / size_of(parents) * nodes_below(pyramid, pyramid.levels);
  const int64 first_child = (parents.begin + k) * BRANCHES - children.begin;
  nodes[nodes_below(pyramid, level) + k] =
      parent_of(nodes + nodes_below(pyramid, level - 1) + first_child);
}

// Summarises the rows that all the wide windows of a tile share.
KERNEL void find_middles(OPERANDS, const Pyramid pyramid, GLOBAL const Summary* nodes,
                         const Tiles tiles, GLOBAL Summary* middles) {
  const int64 index = INDEX % size_of(task.series), k = INDEX / size_of(task.series);
  if (k >= size_of(tiles.numbers)) return;
  const Series series = SERIES(index);
  const int64 first = (tiles.numbers.begin + k) * tiles.outputs;
  middles[index * size_of(tiles.numbers) + k] =
      summarise(&series, pyramid, nodes + index * nodes_below(pyramid, pyramid.levels),
                clamped(first + tiles.outputs, task.held.begin, task.held.end),
                clamped(first + tiles.shape.width, task.held.begin, task.held.end));
}
