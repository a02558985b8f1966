// How many values are not zero.

typedef tally nonzero_state;

FN nonzero_state nonzero_empty(void) { return tally_of(0); }

// A missing value is a NaN, which is not greater than zero.
FN nonzero_state nonzero_add(nonzero_state s, Item item) {
  return fabs(item.x) > real_of(0) ? s + 1 : s;
}

FN nonzero_state nonzero_merge(nonzero_state a, nonzero_state b) { return a + b; }
FN nonzero_state nonzero_settle(nonzero_state s) { return s; }

COMBINER(nonzero)

FN answer finish_count(nonzero_state s, tally n) { return answer_of(s); }
FN answer finish_n_obs(nonzero_state s, tally n) { return answer_of(n); }
FN answer finish_any(nonzero_state s, tally n) {
  return answer_of(s > 0 ? whole_of(1) : whole_of(0));
}
FN answer finish_all(nonzero_state s, tally n) {
  return answer_of(s < n ? whole_of(0) : whole_of(1));
}
