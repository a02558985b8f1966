#pragma once

// The inner loops, compiled once for each instruction set and statistic. The algorithms call them
// through these tables and are compiled once.

#include "core/access.h"
#include "core/job.h"
#include "cpu/isa/targets.h"

namespace gust::cpu {

// Loops work on a multiple of this many independent lanes, however wide a vector is. Results
// therefore have the same bits with every instruction set.
constexpr int64 LANES = 8;

// Row r of lane l is values[r * pitch + l].
struct Panel {
  const double* values;
  int64 pitch;
};

struct Tile {
  Panel x, y;
  int64 lanes, rows;
  // Row r of lane l is row origins[l] + offset + r * row_step of the job.
  const int64* origins;
  int64 offset, row_step;

  Tile from_row(int64 row) const {
    Tile rest = *this;
    rest.x.values += row * x.pitch;
    rest.y.values += row * y.pitch;
    rest.rows -= row;
    rest.offset += row * row_step;
    return rest;
  }
};

// Summaries are opaque here. Word w of lane l is words[w * pitch + l].
using Word = uint64;
struct LaneSummaries {
  Word* words;
  int64 pitch;
};

// One series, for the loops that take a row at a time. Rows that are not `near` are read slowly.
struct Series {
  Span near;
  const double *x, *y;
  const Source *far_x, *far_y;
  int64 series;
};

// Nodes are stored whole, one after another.
struct Tree {
  Pyramid pyramid;
  const Word* nodes;
};

constexpr int64 SWEEP_BATCH = 256;

struct Loops {
  int64 words;

  void (*clear)(LaneSummaries, int64 lanes);
  void (*fold)(const Job&, LaneSummaries, const Tile&);
  void (*join)(LaneSummaries into, LaneSummaries next, int64 lanes);
  void (*conclude)(const Job&, LaneSummaries, int64 lanes, double* results);
  void (*scan)(const Job&, LaneSummaries, const Tile&, bool exclusive, double* results,
               int64 pitch);
  // Each window is the rest of its block of `tail`, the middle, and the start of the same block of
  // `head`.
  void (*slide)(const Job&, const Tile& tail, LaneSummaries middles, const Tile& head, int64 block,
                Word* room, double* results);
  void (*convolve)(const Job&, const Tile&, const double* weights, int64 width, double* results);

  void (*join_children)(const Word* children, int64 count, Word* parents);
  void (*summarise)(const Series&, const Tree&, Span, Word* summary);
  void (*sweep)(const Job&, const Series&, const Tree&, const Span* windows, int64 count,
                double* results);
  double (*weigh)(const Job&, const Series&, Span window, const double* weights, int64 origin);
};

struct InstructionSet {
  const Loops* loops;  // one for each line of the table of statistics
  // Between LANES runs of rows and a panel of that pitch.
  void (*interleave)(const double* const* runs, int64 rows, double* panel);
  void (*separate)(const double* panel, int64 rows, double* const* runs);
};

GUST_DECLARE_TABLES(InstructionSet, instructions)

inline const InstructionSet& instruction_set() { return GUST_WIDEST_TABLE(instructions); }

}  // namespace gust::cpu
