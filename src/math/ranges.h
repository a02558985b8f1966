// Summaries of any span of rows, one thread to a call. The includer provides `Series`,
// x_at(series, row), y_at(series, row), BATCH, and LARGE_FN for what is not worth inlining.

// Rows are added this many at a time between settlings.
enum { RUN = SINGLE ? 16 : 256 };

FN Summary add_row(Summary s, const Series* series, int64 row) {
  return add(s, x_at(series, row), y_at(series, row), row);
}

FN Summary add_rows(Summary s, const Series* series, int64 begin, int64 end) {
  for (int64 row = begin; row < end; ++row) {
    s = add_row(s, series, row);
    if ((row - begin) % RUN == RUN - 1) s = settle(s);
  }
  return s;
}

FN Summary merge_nodes(Summary s, GLOBAL const Summary* nodes, int64 begin, int64 end) {
  for (int64 node = begin; node < end; ++node) s = merge(s, nodes[node]);
  return s;
}

FN Summary parent_of(GLOBAL const Summary* children) {
  return settle(merge_nodes(children[0], children, 1, BRANCHES));
}

LARGE_FN Summary summarise(const Series* series, Pyramid pyramid, GLOBAL const Summary* nodes,
                           int64 begin, int64 end) {
  const int64 leaf = (int64)1 << pyramid.leaf_bits;
  int64 low = (begin + leaf - 1) >> pyramid.leaf_bits, high = end >> pyramid.leaf_bits;
  if (pyramid.levels == 0 || low >= high) return add_rows(nothing(), series, begin, end);

  const Summary head = add_rows(nothing(), series, begin, low * leaf);
  const Summary ends = add_rows(head, series, high * leaf, end);
  Summary s = nothing();
  for (int64 level = 0;; ++level) {
    const Span held = nodes_of(pyramid, level);
    const int64 up_low = (low + BRANCHES - 1) >> BRANCH_BITS, up_high = high >> BRANCH_BITS;
    if (level + 1 == pyramid.levels || up_low >= up_high) {
      const Summary top = merge_nodes(nothing(), nodes, low - held.begin, high - held.begin);
      return join(merge(top, s), ends);
    }
    Summary sides = merge_nodes(nothing(), nodes, low - held.begin, up_low * BRANCHES - held.begin);
    sides = merge_nodes(sides, nodes, up_high * BRANCHES - held.begin, high - held.begin);
    s = merge(sides, s);
    nodes += held.end - held.begin;
    low = up_low;
    high = up_high;
  }
}

// How many of the windows can be computed together, and the span of their `starts`, which ends at
// their pivot. Where starts wander, a short window after the pivot does not end the company.
FN int company_of(const Span* windows, int count, Span* starts) {
  const Span lead = windows[0];
  int64 low = lead.begin, pivot = lead.begin, end = lead.end;
  int size = 1;
  for (; size < count && windows[size].end >= end; end = windows[size++].end) {
    const int64 begin = windows[size].begin;
    if (begin > lead.end) {
      if (low == lead.begin || begin > lesser(lead.end + 16, windows[size].end)) break;
    } else {
      if (begin > low + BATCH || begin < pivot - BATCH) break;
      low = lesser(low, begin);
      pivot = greater(pivot, begin);
    }
  }
  starts->begin = low;
  starts->end = pivot;
  return size;
}

// Results for up to BATCH windows. Neighbours whose ends move forward share a pivot row: each is a
// suffix of the rows before the pivot merged with a growing run of the rows after it.
FN void sweep(const Series* series, Pyramid pyramid, GLOBAL const Summary* nodes,
              const Span* windows, int count, Rules rules, answer* results) {
  Summary suffix[BATCH + 1];
  for (int i = 0; i < count;) {
    if (!is_window(windows[i])) {
      results[i++] = answer_na();
      continue;
    }
    Span starts;
    const int stop = i + company_of(windows + i, count - i, &starts);
    Summary run = nothing();
    suffix[starts.end - starts.begin] = run;
    for (int64 row = starts.end - 1; row >= starts.begin; --row) {
      suffix[row - starts.begin] = run = add_row(run, series, row);
    }

    run = nothing();
    for (int64 next = starts.end; i < stop; ++i) {
      const Span window = windows[i];
      if (window.end - next > 8) {
        run = join(summarise(series, pyramid, nodes, next, window.end), run);
        next = window.end;
      }
      for (; next < window.end; ++next) run = add_row(run, series, next);
      results[i] =
          conclude(window.begin > starts.end ? add_rows(nothing(), series, window.begin, window.end)
                                             : merge(run, suffix[window.begin - starts.begin]),
                   rules);
    }
  }
}

// A window whose values are paired with `weights`, the first of which belongs to row `origin`.
FN answer weigh(const Series* series, Span window, GLOBAL const real* weights, int64 origin,
                Rules rules) {
  if (!is_window(window)) return answer_na();
  Summary s = nothing();
  for (int64 row = window.begin; row < window.end;) {
    for (const int64 stop = lesser(row + RUN, window.end); row < stop; ++row) {
      s = add(s, x_at(series, row), weights[row - origin], row);
    }
    s = settle(s);
  }
  return conclude(s, rules);
}
