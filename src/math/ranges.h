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

// Results for up to BATCH windows. Neighbours that move forward share a pivot row: each is a
// suffix of the rows before the pivot merged with a growing run of the rows after it.
FN void sweep(const Series* series, Pyramid pyramid, GLOBAL const Summary* nodes,
              const Span* windows, int count, Rules rules, answer* results) {
  Summary suffix[BATCH + 1];
  for (int first = 0, stop = 0; first < count; first = stop) {
    const Span lead = windows[first];
    stop = first + 1;
    if (!is_window(lead)) {
      results[first] = answer_na();
      continue;
    }
    int64 pivot = lead.begin;
    for (; stop < count; ++stop) {
      // Sharing stops paying when the starts run far ahead of the results.
      const int64 reach = lead.begin + lesser(BATCH, 16 + 4 * (stop - first));
      const Span next = windows[stop];
      if (next.begin < lead.begin || next.begin > lesser(reach, lead.end)) break;
      if (next.end < windows[stop - 1].end || !is_window(next)) break;
      pivot = greater(pivot, next.begin);
    }

    Summary run = nothing();
    suffix[pivot - lead.begin] = run;
    for (int64 row = pivot - 1; row >= lead.begin; --row) {
      suffix[row - lead.begin] = run = add_row(run, series, row);
    }
    run = nothing();
    for (int i = first; i < stop; ++i) {
      const Span window = windows[i];
      if (window.end - pivot > 8) {
        run = join(summarise(series, pyramid, nodes, pivot, window.end), run);
        pivot = window.end;
      }
      for (; pivot < window.end; ++pivot) run = add_row(run, series, pivot);
      results[i] = conclude(merge(run, suffix[window.begin - lead.begin]), rules);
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
