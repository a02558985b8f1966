// Fixed windows, computed as if all rows were one segment; incomplete ones are then made NA.
//
// A group holds a tile of ACROSS series in local memory, and each thread has REPEAT chunks of CHUNK
// consecutive rows. A window is a suffix of the thread's chunk, some whole chunks, which the group
// merges by doubling, and a prefix. A WIDE window has its start in the first half of the tile and
// its end in the second, and what lies between comes from `middles`.

#include "gpu/kernels/statistic.h"

enum { TEAM = THREADS / ACROSS, OWN = CHUNK * REPEAT, ROWS = TEAM * OWN };

typedef struct {
  IN_LOCAL const Cell* xs;
  IN_LOCAL const real* ys;
  int64 first_row, gap;
  int width;  // within the tile
} Tile;

FN int64 row_in(Tile tile, int i) {
  return tile.first_row + i + (WIDE && i >= ROWS / 2 ? tile.gap : 0);
}

FN Summary add_cell(Summary s, Tile tile, int i, bool gaps) {
  return add_checked(s, tile.xs[i * ACROSS].value, HAS_Y ? tile.ys[i * ACROSS] : 0, row_in(tile, i),
                     gaps);
}

FN void find_suffixes(Tile tile, int at, bool gaps, Summary* suffixes) {
  Summary s = nothing();
  UNROLL
  for (int j = CHUNK - 1; j >= 0; --j) suffixes[j] = s = add_cell(s, tile, at + j, gaps);
}

// `run` holds the rows from the end of the chunk up to `next`.
FN void find_results(Tile tile, int at, bool gaps, const Summary* suffixes, Summary run, int next,
                     Rules rules, answer* results) {
  for (; next < at + tile.width; ++next) run = add_cell(run, tile, next, gaps);
  UNROLL
  for (int j = 0; j < CHUNK; ++j) {
    Summary suffix = suffixes[j];
    // This shows the compiler that every window has the same count, and so the same divisor.
    if (!gaps) suffix.seen = CHUNK - j;
    results[j] = conclude(merge(run, suffix), rules);
    if (j + 1 < CHUNK) run = add_cell(run, tile, next + j, gaps);
  }
}

FN void find_narrow_results(Tile tile, int at, bool gaps, Rules rules, answer* results) {
  UNROLL
  for (int j = 0; j < OWN; j += CHUNK) {
    Summary suffixes[CHUNK];
    find_suffixes(tile, at + j, gaps, suffixes);
    find_results(tile, at + j, gaps, suffixes, nothing(), at + j + CHUNK, rules, results + j);
  }
}

FN void blank_edges(const Task* task, GLOBAL const int64* starts, WindowShape shape, int64 first,
                    IN_LOCAL Cell* cells) {
  const int64 end = lesser(first + OWN, task->results.end);
  for (int64 row = greater(first, task->results.begin); row < end;) {
    const Span segment = span_holding(task->segments, starts, row);
    if (is_complete(shape, segment, row) && is_complete(shape, segment, end - 1) &&
        end <= segment.end) {
      return;
    }
    for (; row < lesser(end, segment.end); ++row) {
      if (!is_complete(shape, segment, row)) cells[(row - first) * ACROSS].result = answer_na();
    }
  }
}

FN int64 tile_number(Tiles tiles, uint32 k) {
  if (!WIDE) return tiles.numbers.begin + k;
  const uint32 run = k / TILES_IN_A_ROW, laps = (uint32)tiles.laps;
  const int64 phase = run / laps * TILES_IN_A_ROW + k % TILES_IN_A_ROW;
  return phase < tiles.lap ? tiles.numbers.begin + run % laps * tiles.lap + phase
                           : tiles.numbers.end;
}

// Whether an index into the tile, whose first row is `origin`, falls in a span of rows.
FN bool falls_in(Span span, int64 origin, int i) {
  return i >= (int)clamped(span.begin - origin, 0, ROWS) &&
         i < (int)clamped(span.end - origin, 0, ROWS);
}

KERNEL void slide(OPERANDS, const Tiles tiles, GLOBAL const Summary* middles) {
  LOCAL Cell xs[THREADS * OWN];
  LOCAL real ys[HAS_Y ? THREADS * OWN : 1];
  LOCAL Summary levels[2][REPEAT == 1 ? THREADS : 1];
  LOCAL int gaps_seen;
  const int lane = THREAD % ACROSS, member = THREAD / ACROSS, at = member * OWN;
  const uint32 bands = (uint32)(size_of(task.series) + ACROSS - 1) / ACROSS;
  const int64 index = (int64)((uint32)GROUP % bands) * ACROSS + lane;
  const int64 number = tile_number(tiles, (uint32)GROUP / bands);
  const bool busy = index < size_of(task.series) && number < tiles.numbers.end;
  const Series series = SERIES(index);
  const int width = WIDE ? ROWS / 2 : (int)tiles.shape.width;
  const Tile tile = {xs + lane, ys + (HAS_Y ? lane : 0), number * tiles.outputs,
                     tiles.shape.width - width, width};

  if (THREAD == 0) gaps_seen = 0;
  real loaded[OWN];
  bool missing = false;
  UNROLL
  for (int j = 0; j < OWN; ++j) {
    const int i = j * TEAM + member;
    const bool held =
        busy && (WIDE && i >= ROWS / 2 ? falls_in(task.held, tile.first_row + tile.gap, i)
                                       : falls_in(task.held, tile.first_row, i));
    loaded[j] = held ? x_at(&series, row_in(tile, i)) : 0;
    if (HAS_Y) {
      missing |= is_nan(ys[j * THREADS + THREAD] = held ? y_at(&series, row_in(tile, i)) : 0);
    }
  }
  BARRIER;
  UNROLL
  for (int j = 0; j < OWN; ++j) missing |= is_nan(xs[j * THREADS + THREAD].value = loaded[j]);
  if (missing) ATOMIC_ADD(&gaps_seen, 1);
  BARRIER;

  // Each phase is compiled twice, as checking for missing values doubles its cost.
  const bool gaps = gaps_seen != 0, writes = busy && at < tiles.outputs;
  const Rules rules = rules_in(&task);
  answer results[OWN];
#if REPEAT > 1
  if (writes) {
    if (gaps) {
      find_narrow_results(tile, at, true, rules, results);
    } else {
      find_narrow_results(tile, at, false, rules, results);
    }
  }
#else
  Summary suffixes[CHUNK];
  if (gaps) {
    find_suffixes(tile, at, true, suffixes);
  } else {
    find_suffixes(tile, at, false, suffixes);
  }

  const int chunks = width / CHUNK - 1;
  Summary run = suffixes[0], middle = nothing();
  if (WIDE && busy) middle = middles[index * size_of(tiles.numbers) + number - tiles.numbers.begin];
  for (int span = 1, taken = 0, side = 0; span <= chunks; span *= 2, side ^= 1) {
    levels[side][THREAD] = run;
    BARRIER;
    if (chunks & span) {
      middle = merge(middle, levels[side][min(THREAD + (1 + taken) * ACROSS, THREADS - 1)]);
      taken += span;
    }
    if (2 * span <= chunks)
      run = merge(run, levels[side][min(THREAD + span * ACROSS, THREADS - 1)]);
  }

  const int next = at + (1 + chunks) * CHUNK;
  if (writes) {
    if (gaps) {
#if RECOMPUTE
      find_suffixes(tile, at, true, suffixes);
#endif
      find_results(tile, at, true, suffixes, middle, next, rules, results);
    } else {
#if RECOMPUTE == 1
      find_suffixes(tile, at, false, suffixes);
#endif
      find_results(tile, at, false, suffixes, middle, next, rules, results);
    }
  }
#endif
  BARRIER;

  const int64 first_result = tile.first_row + tiles.shape.back;
  if (writes) {
    UNROLL
    for (int j = 0; j < OWN; ++j) xs[(at + j) * ACROSS + lane].result = results[j];
    blank_edges(&task, starts, tiles.shape, first_result + at, xs + at * ACROSS + lane);
  }
  BARRIER;

  const Span stored = {task.results.begin, lesser(task.results.end, first_result + tiles.outputs)};
  UNROLL
  for (int j = 0; j < OWN; ++j) {
    const int i = j * TEAM + member;
    if (busy && falls_in(stored, first_result, i)) {
      store(&series, first_result + i, xs[j * THREADS + THREAD].result);
    }
  }
}
