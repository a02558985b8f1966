// Fixed windows, computed as if all rows were one segment; incomplete ones are then made NA.
//
// A group holds a tile of ACROSS series in local memory, and each thread has REPEAT chunks of CHUNK
// consecutive rows. A window is a suffix of the thread's chunk, some whole chunks, which the group
// merges by doubling, and a prefix. For WIDE windows the tile has a second half, from where they
// end. The group adds up what lies between the halves if they are NEAR, and takes it from `middles`
// if they are FAR.

#include "gpu/kernels/statistic.h"

enum { NEAR = 1, FAR = 2, ROWS_AHEAD = 1 << 19 };
enum { TEAM = THREADS / ACROSS, OWN = CHUNK * REPEAT, ROWS = TEAM * OWN, HALVES = WIDE ? 2 : 1 };

// Large summaries are cheaper to find twice than to keep in registers.
enum { IS_LARGE = sizeof(Summary) > 24 };

typedef struct {
  IN_LOCAL Cell* xs;
  IN_LOCAL real* ys;
  int64 first_row, gap;
  int width;  // within the tile
} Tile;

FN int64 row_in(Tile tile, int i) {
  return tile.first_row + i + (WIDE && i >= ROWS ? tile.gap : 0);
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

FN Summary total_of(Tile tile, int at, bool gaps) {
  Summary s = nothing();
  UNROLL
  for (int j = 0; j < CHUNK; ++j) s = add_cell(s, tile, at + j, gaps);
  return s;
}

// The totals of the next `chunks` threads of the series.
FN Summary following_chunks(Summary run, int chunks, IN_LOCAL Summary* levels) {
  Summary found = nothing();
  for (int span = 1, taken = 1, side = 0; span <= chunks; span *= 2, side ^= THREADS) {
    levels[side + THREAD] = run;
    BARRIER;
    if (chunks & span) {
      found = merge(found, levels[side + min(THREAD + taken * ACROSS, THREADS - 1)]);
      taken += span;
    }
    if (2 * span <= chunks) {
      run = merge(run, levels[side + min(THREAD + span * ACROSS, THREADS - 1)]);
    }
  }
  return found;
}

// Adds the `first` of later members and the `second` of earlier ones.
FN Summary chunks_around(Summary middle, Summary first, Summary second, IN_LOCAL Summary* levels) {
  for (int away = ACROSS;; away *= 2) {
    levels[THREAD] = first;
    levels[THREADS + THREAD] = second;
    BARRIER;
    if (away >= THREADS) break;
    if (THREAD + away < THREADS) first = merge(first, levels[THREAD + away]);
    if (THREAD >= away) second = merge(second, levels[THREADS + THREAD - away]);
    BARRIER;
  }
  if (THREAD + ACROSS < THREADS) middle = merge(middle, levels[THREAD + ACROSS]);
  return THREAD >= ACROSS ? merge(middle, levels[THREADS + THREAD - ACROSS]) : middle;
}

// Loads the member's turns of the rows from `first` to index `at` on. Returns whether any value is
// missing. Nearly all tiles lie inside the data, and checking each row would cost more than the
// sums.
FN bool load(const Series* series, Tile tile, int64 first, int at, int member) {
  const Span held = series->task->held;
  bool missing = false;
  if (first >= held.begin && first + ROWS <= held.end) {
    real xs[OWN], ys[OWN];
    UNROLL
    for (int j = 0; j < OWN; ++j) {
      xs[j] = x_at(series, first + member + j * TEAM);
      ys[j] = HAS_Y ? y_at(series, first + member + j * TEAM) : 0;
    }
    UNROLL
    for (int j = 0; j < OWN; ++j) {
      tile.xs[(at + member + j * TEAM) * ACROSS].value = xs[j];
      if (HAS_Y) tile.ys[(at + member + j * TEAM) * ACROSS] = ys[j];
      missing |= is_nan(xs[j]) | is_nan(ys[j]);
    }
    return missing;
  }
  ROLLED
  for (int i = member; i < ROWS; i += TEAM) {
    const bool exists = holds(held, first + i);
    missing |= is_nan(tile.xs[(at + i) * ACROSS].value = exists ? x_at(series, first + i) : 0);
    if (HAS_Y) missing |= is_nan(tile.ys[(at + i) * ACROSS] = exists ? y_at(series, first + i) : 0);
  }
  return missing;
}

FN Summary share_between(const Series* series, Tile tile, int member) {
  const Span held = series->task->held;
  const int64 first = greater(tile.first_row + ROWS, held.begin);
  const int rows = (int)clamped(lesser(row_in(tile, ROWS), held.end) - first, 0, tile.gap);
  Summary s = nothing();
  for (int i = member; i < rows; i += TEAM) s = add_row(s, series, first + i);
  return s;
}

FN void blank_edges(const Task* task, GLOBAL const int64* starts, WindowShape shape, int64 first,
                    IN_LOCAL Cell* cells) {
  const int64 end = lesser(first + OWN, task->results.end);
  for (int64 row = greater(first, task->results.begin); row < end;) {
    const Span segment = span_holding(task->segments, starts, row);
    const Span complete = complete_rows(shape, segment);
    if (row >= complete.begin && end <= complete.end) return;
    ROLLED
    for (; row < lesser(end, segment.end); ++row) {
      if (!holds(complete, row)) cells[(row - first) * ACROSS].result = answer_na();
    }
  }
}

FN void store_tile(const Series* series, Tile tile, int64 first, int outputs, int member) {
  const Span allowed = series->task->results;
  const int begin = (int)clamped(allowed.begin - first, 0, outputs);
  const int end = (int)clamped(allowed.end - first, 0, outputs);
  UNROLL
  for (int j = 0; j < OWN; ++j) {
    const int i = member + j * TEAM;
    if ((i >= begin) & (i < end))
      store(series, first + member + j * TEAM, tile.xs[i * ACROSS].result);
  }
}

FN int64 tile_number(Tiles tiles, uint32 k) {
  if (!WIDE) return tiles.numbers.begin + k;
  const uint32 run = k / TILES_IN_A_ROW, laps = (uint32)tiles.laps;
  const int64 phase = run / laps * TILES_IN_A_ROW + k % TILES_IN_A_ROW;
  return phase < tiles.lap ? tiles.numbers.begin + run % laps * tiles.lap + phase
                           : tiles.numbers.end;
}

KERNEL void slide(OPERANDS, const Tiles tiles, GLOBAL const Summary* middles) {
  LOCAL Cell xs[THREADS * OWN * HALVES];
  LOCAL real ys[HAS_Y ? THREADS * OWN * HALVES : 1];
  LOCAL Summary levels[REPEAT == 1 ? 2 * THREADS : 1];
  LOCAL int gaps_seen;
  if (THREAD == 0) gaps_seen = 0;
  BARRIER;

  const int lane = THREAD % ACROSS, member = THREAD / ACROSS, at = member * OWN;
  const uint32 bands = ACROSS == 1 ? 1 : (uint32)(size_of(task.series) + ACROSS - 1) / ACROSS;
  const int64 index = (int64)((uint32)GROUP % bands) * ACROSS + lane;
  const int64 number = tile_number(tiles, (uint32)GROUP / bands);
  const bool busy =
      (ACROSS == 1 || index < size_of(task.series)) && (!WIDE || number < tiles.numbers.end);
  const Series series = SERIES(index);
  const int width = WIDE ? ROWS : (int)tiles.shape.width,
            outputs = WIDE ? ROWS : (int)tiles.outputs;
  const Tile tile = {xs + lane, ys + (HAS_Y ? lane : 0), number * outputs,
                     tiles.shape.width - width, width};

  // Fetches a tile that a group will soon start on, a cache line to a thread.
  const int64 soon = row_in(tile, WIDE ? ROWS : 0) + ROWS_AHEAD + THREAD * 16;
  if (X_ACCESS == CONTIGUOUS && WIDE != FAR && THREAD * 16 < outputs && holds(task.held, soon)) {
    PREFETCH(series.x + soon);
  }

  // The members' shares of the rows between the halves.
  Summary between = nothing();
  if (WIDE == FAR && busy && member == 0) {
    between = middles[index * size_of(tiles.numbers) + number - tiles.numbers.begin];
  }
  if (busy) {
    bool missing = load(&series, tile, tile.first_row, 0, member);
    if (WIDE) missing |= load(&series, tile, row_in(tile, ROWS), ROWS, member);
    if (missing) ATOMIC_ADD(&gaps_seen, 1);
    if (WIDE == NEAR) between = share_between(&series, tile, member);
  }
  BARRIER;

  // Each phase is compiled twice, as checking for missing values doubles its cost.
  const bool gaps = gaps_seen != 0, writes = busy && at < outputs;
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
  Summary suffixes[CHUNK], second_half = nothing(), middle;
  if (gaps) {
    find_suffixes(tile, at, true, suffixes);
    if (WIDE) second_half = total_of(tile, ROWS + at, true);
  } else {
    find_suffixes(tile, at, false, suffixes);
    if (WIDE) second_half = total_of(tile, ROWS + at, false);
  }

  const int chunks = width / CHUNK - 1, next = at + (1 + chunks) * CHUNK;
#if WIDE
  middle = chunks_around(between, merge(suffixes[0], between), merge(second_half, between), levels);
#else
  middle = following_chunks(suffixes[0], chunks, levels);
#endif
  if (writes) {
    if (gaps) {
      if (IS_LARGE) find_suffixes(tile, at, true, suffixes);
      find_results(tile, at, true, suffixes, middle, next, rules, results);
    } else {
      if (IS_LARGE) find_suffixes(tile, at, false, suffixes);
      find_results(tile, at, false, suffixes, middle, next, rules, results);
    }
  }
#endif
  BARRIER;

  const int64 first_result = tile.first_row + tiles.shape.back;
  if (writes) {
    UNROLL
    for (int j = 0; j < OWN; ++j) tile.xs[(at + j) * ACROSS].result = results[j];
    blank_edges(&task, starts, tiles.shape, first_result + at, tile.xs + at * ACROSS);
  }
  BARRIER;
  if (busy) store_tile(&series, tile, first_result, outputs, member);
}
