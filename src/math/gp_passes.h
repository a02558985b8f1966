// The passes of a Gaussian process over a tile of points. A call handles one `real` of consecutive
// points, a GPU's thread or a CPU's vector, against one part of the runs.
//
// The includer provides load(), store(), load_apart() for lanes that lie a stride apart, and
// counting_from(), which numbers the lanes.

// All pointers but `runs` and `numbers` are to the row of the first point.
typedef struct {
  int family;
  bool product;
  int64 row, part;
  // Scaled coordinates, and one more column that is not 0 where a point is missing.
  GLOBAL double* point;
  GLOBAL const double* runs;
  GLOBAL const double* numbers;
  // A column for each run, then for each term of the trend: 1 and the scaled coordinates.
  GLOBAL double* tile;
  GLOBAL double* sums;
} Cursor;

FN int64 first_run(const Plan* plan, Cursor at) { return at.part * plan->part_size; }
FN int64 end_of_runs(const Plan* plan, Cursor at) {
  const int64 end = first_run(plan, at) + plan->part_size;
  return end < plan->runs ? end : plan->runs;
}

// The same, less the runs that lie wholly below the diagonal of a symmetric tile.
FN int64 first_needed(const Plan* plan, Cursor at) {
  const int64 diagonal = plan->symmetric ? at.row - at.row % RUNS_AT_ONCE : 0;
  return diagonal > first_run(plan, at) ? diagonal : first_run(plan, at);
}

FN GLOBAL double* sum_at(const Plan* plan, Cursor at, int64 part, int64 column) {
  return at.sums + (part * plan->sum_columns + column) * plan->pitch;
}

// The first part takes the trend.
FN int64 own_terms(const Plan* plan, Cursor at) { return at.part == 0 ? plan->trend_terms : 0; }
FN real trend_term(const Plan* plan, Cursor at, int64 term) {
  return term == 0 ? each(1) : load(at.point + (term - 1) * plan->pitch);
}

// Among weights, those of the runs are padded with zeros before those of the trend begin.
FN real trend_weight(const Plan* plan, Cursor at, int64 term) {
  return each(at.numbers[plan->run_pitch + term]);
}

FN real missing_mark(const Plan* plan, Cursor at) {
  return load(at.point + plan->inputs * plan->pitch);
}

// Scales coordinates in place. `numbers` holds each input's stretch, then each one's centre.
FN void standardise(const Plan* plan, Cursor at) {
  const mask exists = counting_from(at.row) < (double)plan->points;
  real mark = each(0);
  for (int64 k = 0; k < plan->inputs; ++k) {
    GLOBAL double* place = at.point + k * plan->pitch;
    const real given = exists ? load(place) : each(0);
    const real coordinate = (given - at.numbers[plan->inputs + k]) * at.numbers[k];
    mark = is_finite(coordinate) ? mark : each(1);
    store(place, is_finite(coordinate) ? coordinate : each(0));
  }
  store(at.point + plan->inputs * plan->pitch, mark);
}

// Sums correlations and trend terms, weighted by `numbers`, and keeps them if there is a tile. A
// symmetric tile has `numbers` added to its diagonal instead.
FN void sum_values(const Plan* plan, Cursor at) {
  const int64 end = end_of_runs(plan, at);
  real sum = each(0);
  for (int64 first = first_needed(plan, at); first < end; first += RUNS_AT_ONCE) {
    Correlations found = correlations(at.family, at.product, plan, at.point, at.runs + first);
    GLOBAL const double* numbers = at.numbers + first;
    const int count = (int)(end - first < RUNS_AT_ONCE ? end - first : (int64)RUNS_AT_ONCE);
    if (plan->symmetric) {
      const real place = counting_from(at.row - first);
      UNROLL
      for (int i = 0; i < RUNS_AT_ONCE; ++i) {
        found.value[i] += place == (double)i ? each(numbers[i]) : each(0);
      }
    } else {
      UNROLL
      for (int i = 0; i < RUNS_AT_ONCE; ++i) sum = fma(each(numbers[i]), found.value[i], sum);
    }
    if (!plan->uses_tile) continue;
    UNROLL
    for (int i = 0; i < RUNS_AT_ONCE; ++i) {
      if (i < count) store(at.tile + (first + i) * plan->pitch, found.value[i]);
    }
  }
  for (int64 term = 0; term < own_terms(plan, at); ++term) {
    const real value = trend_term(plan, at, term);
    if (plan->uses_tile) store(at.tile + (plan->runs + term) * plan->pitch, value);
    if (!plan->symmetric) sum = fma(trend_weight(plan, at, term), value, sum);
  }
  if (!plan->symmetric) store(sum_at(plan, at, at.part, 0), sum);
}

// The weight of a run for these points: from the tile if there is one, or else from `numbers`.
FN real weight_of(const Plan* plan, Cursor at, int64 run) {
  if (!plan->uses_tile) return each(at.numbers[run]);
  const real weight = run < plan->runs ? load(at.tile + run * plan->pitch) : each(0);
  if (!plan->symmetric) return weight;
  return counting_from(at.row - run) < 0.0 ? weight : each(0);
}

// The same weighted sum, and in the next columns its derivative along each scaled coordinate. For a
// symmetric tile, the derivatives are by the logarithm of each lengthscale.
FN void sum_slopes(const Plan* plan, Cursor at) {
  GLOBAL double* slopes = sum_at(plan, at, at.part, 1);
  for (int64 k = 0; k < plan->inputs; ++k) store(slopes + k * plan->pitch, each(0));
  const int64 end = end_of_runs(plan, at);
  real sum = each(0);
  for (int64 first = first_needed(plan, at); first < end; first += RUNS_AT_ONCE) {
    GLOBAL const double* runs = at.runs + first;
    Correlations found = correlations(at.family, at.product, plan, at.point, runs);
    UNROLL
    for (int i = 0; i < RUNS_AT_ONCE; ++i) {
      const real weight = weight_of(plan, at, first + i);
      sum = fma(weight, found.value[i], sum);
      found.slope[i] *= -weight;
    }
    for (int k = 0; k < (int)plan->inputs; ++k, runs += plan->run_pitch) {
      const real coordinate = load(at.point + k * plan->pitch);
      real slope = each(0);
      UNROLL
      for (int i = 0; i < RUNS_AT_ONCE; ++i) {
        const real difference = coordinate - runs[i];
        const real factor = plan->symmetric ? found.slope[i] * -difference : found.slope[i];
        slope = fma(factor, lean(at.family, at.product, difference), slope);
      }
      store(slopes + k * plan->pitch, load(slopes + k * plan->pitch) + slope);
    }
  }
  for (int64 term = 0; term < own_terms(plan, at); ++term) {
    const real weight = plan->uses_tile ? load(at.tile + (plan->runs + term) * plan->pitch)
                                        : trend_weight(plan, at, term);
    sum = fma(weight, trend_term(plan, at, term), sum);
    GLOBAL double* slope = sum_at(plan, at, at.part, term);
    if (term > 0) store(slope, load(slope) + weight);
  }
  store(sum_at(plan, at, at.part, 0), sum);
}

// Sums the squares in a row of the tile, with those of the trend's columns counted negative. Those
// columns are left negated, as the variance's gradient needs them.
FN void sum_squares(const Plan* plan, Cursor at) {
  const int64 end = end_of_runs(plan, at);
  real sum = each(0);
  for (int64 first = first_run(plan, at); first < end; first += RUNS_AT_ONCE) {
    real value[RUNS_AT_ONCE];
    UNROLL
    for (int i = 0; i < RUNS_AT_ONCE; ++i) {
      value[i] = first + i < end ? load(at.tile + (first + i) * plan->pitch) : each(0);
    }
    UNROLL
    for (int i = 0; i < RUNS_AT_ONCE; ++i) sum = fma(value[i], value[i], sum);
  }
  for (int64 term = 0; term < own_terms(plan, at); ++term) {
    GLOBAL double* place = at.tile + (plan->runs + term) * plan->pitch;
    const real value = load(place);
    sum = fma(value, -value, sum);
    store(place, -value);
  }
  store(sum_at(plan, at, at.part, 0), sum);
}

FN real total_of(const Plan* plan, Cursor at, int64 column) {
  real total = load(sum_at(plan, at, 0, column));
  for (int64 part = 1; part < plan->parts; ++part) total += load(sum_at(plan, at, part, column));
  return total;
}

FN real finished(const Plan* plan, real sum) {
  const real value = fma(each(plan->scale), sum, each(plan->offset));
  return value < plan->least ? each(plan->least) : value;
}

// These two leave their results where the first part's sums were.
FN void finish_values(const Plan* plan, Cursor at) {
  const real value = finished(plan, total_of(plan, at, 0));
  store(at.sums, missing_mark(plan, at) > 0.0 ? real_na() : value);
}

// `numbers` holds each input's stretch.
FN void finish_slopes(const Plan* plan, Cursor at) {
  for (int64 k = 0; k < plan->inputs; ++k) {
    const real slope = total_of(plan, at, k + 1) * at.numbers[k] * plan->scale;
    store(sum_at(plan, at, 0, k + 1), missing_mark(plan, at) > 0.0 ? real_na() : slope);
  }
}

// Writes to `sums` the whole of the symmetric matrix whose upper triangle is in the tile. Only the
// diagonal has an offset and a least value.
FN void finish_covariances(const Plan* plan, Cursor at) {
  GLOBAL const double* marks = at.runs + plan->inputs * plan->run_pitch;
  for (int64 run = first_run(plan, at); run < end_of_runs(plan, at); ++run) {
    const real place = counting_from(at.row - run);
    const real mirrored = load_apart(at.tile - at.row + run + at.row * plan->pitch, plan->pitch);
    const real entry = place > 0.0 ? mirrored : load(at.tile + run * plan->pitch);
    const real value = place == 0.0 ? finished(plan, entry) : entry * plan->scale;
    const real mark = missing_mark(plan, at) + marks[run];
    store(at.sums + run * plan->pitch, mark > 0.0 ? real_na() : value);
  }
}
