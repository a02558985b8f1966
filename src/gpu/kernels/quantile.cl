// Quantiles of windows. The rows held, series after series, are ranked by a sort. Then every window
// descends a wavelet matrix over the ranks, one level at a time.

#include "gpu/kernels/operands.h"
#include "math/quantile.h"

// `missing` and `na` get one more flag than there are keys, to be summed.
KERNEL void make_keys(OPERANDS, GLOBAL uint64* keys, GLOBAL uint32* indices, GLOBAL uint32* missing,
                      GLOBAL uint32* na) {
  const uint32 rows = (uint32)size_of(task.held), count = rows * (uint32)size_of(task.series);
  if (INDEX > count) return;
  const uint32 i = (uint32)INDEX;
  uint64 key = 0;
  if (i < count) {
    const Series series = SERIES(i / rows);
    keys[i] = key = key_of(x_at(&series, task.held.begin + i % rows));
    indices[i] = i;
  }
  missing[i] = key >= nan_key();
  na[i] = key == na_key();
}

// `clear` says of each rank whether its next bit is 0.
KERNEL void rank_keys(GLOBAL const uint32* indices, const int64 count, const int64 bits,
                      GLOBAL uint32* ranks, GLOBAL uint32* clear) {
  if (INDEX == count) clear[count] = 0;
  if (INDEX >= count) return;
  ranks[indices[INDEX]] = (uint32)INDEX;
  clear[indices[INDEX]] = (2 * INDEX >> bits & 1) == 0;
}

KERNEL void split_ranks(GLOBAL const uint32* ranks, const int64 count, const int64 bit,
                        GLOBAL const uint32* zeros, GLOBAL uint32* moved, GLOBAL uint32* clear) {
  if (INDEX >= count) return;
  const uint32 rank = ranks[INDEX];
  const uint32 to = moved_to((uint32)INDEX, zeros[INDEX], zeros[count], rank >> bit & 1);
  moved[to] = rank;
  clear[to] = (2 * rank >> bit & 1) == 0;
}

KERNEL void descend_level(GLOBAL Search* searches, const int64 searched, GLOBAL const uint32* zeros,
                          const int64 count) {
  if (INDEX >= searched) return;
  const Search search = searches[INDEX];
  if (search.begin < search.end) searches[INDEX] = descend(search, zeros, zeros[count]);
}

// Runs twice. Without `ranks`, it sets each window's searches for a rank and for the next, and
// leaves those that are not needed empty. With them, it stores what the searches found.
KERNEL void pose_or_answer(OPERANDS, const WindowShape shape, GLOBAL const Span* listed,
                           GLOBAL const uint32* missing, GLOBAL const uint32* na,
                           GLOBAL Search* searches, GLOBAL const uint32* ranks,
                           GLOBAL const uint64* keys) {
  const int64 rows = size_of(task.results), windows = rows * size_of(task.series);
  if (INDEX >= windows) return;
  const int64 index = INDEX / rows, row = task.results.begin + INDEX % rows;
  const Series series = SERIES(index);
  const Span window = window_of(&task, starts, shape, listed, row);
  const int64 origin = index * size_of(task.held) - task.held.begin;
  const uint32 begin = origin + clamped(window.begin, task.held.begin, task.held.end);
  const uint32 end = origin + clamped(window.end, task.held.begin, task.held.end);

  const Rules rules = rules_in(&task);
  const tally seen = tally_for(end - begin, missing[end] - missing[begin], na[end] - na[begin]);
  const bool searched = is_window(window) && needs_values(seen, rules);
  const DoubleWord prob = {from_bits(task.parameter), from_bits(task.parameter_low)};
  const Quantile wanted = quantile_of(count_in(seen), prob);
  const bool both = searched && wanted.fraction > 0;

  if (!ranks) {
    const Search low = {begin, searched ? end : begin, (uint32)wanted.rank};
    const Search high = {begin, both ? end : begin, (uint32)wanted.rank + 1};
    searches[INDEX] = low;
    searches[windows + INDEX] = high;
  } else if (searched) {
    const real low = value_of(keys[ranks[searches[INDEX].begin]]);
    const real high = both ? value_of(keys[ranks[searches[windows + INDEX].begin]]) : low;
    store(&series, row, interpolated(low, high, wanted.fraction));
  } else {
    store(&series, row, is_window(window) ? without_values(seen, rules) : answer_na());
  }
}
