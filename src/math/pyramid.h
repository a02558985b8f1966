// The shape of a tree of summaries over `rows`. Level 0 has a node for every 2^leaf_bits rows, and
// each level above a node for every four below. Nodes are numbered from row 0, so a sum does not
// depend on which rows a pyramid happens to cover.

typedef struct {
  Span rows;
  int64 leaf_bits, levels;
} Pyramid;

enum { BRANCH_BITS = 2, BRANCHES = 1 << BRANCH_BITS };

// The nodes of a level that lie wholly within the rows. Levels are stored one after another.
FN Span nodes_of(Pyramid pyramid, int64 level) {
  const int64 bits = pyramid.leaf_bits + BRANCH_BITS * level;
  const int64 first = (pyramid.rows.begin + ((int64)1 << bits) - 1) >> bits;
  const Span nodes = {first, greater(first, pyramid.rows.end >> bits)};
  return nodes;
}

// How many nodes are stored before a level.
FN int64 nodes_below(Pyramid pyramid, int64 level) {
  int64 count = 0;
  for (int64 below = 0; below < level; ++below) {
    const Span nodes = nodes_of(pyramid, below);
    count += nodes.end - nodes.begin;
  }
  return count;
}

// A pyramid for spans of up to `longest` rows, with no levels if they are but a few leaves.
FN Pyramid pyramid_for(Span rows, int64 leaf_bits, int64 longest) {
  Pyramid pyramid = {rows, leaf_bits, 0};
  while (longest >> (leaf_bits + BRANCH_BITS * pyramid.levels) >= BRANCHES) ++pyramid.levels;
  return pyramid;
}
