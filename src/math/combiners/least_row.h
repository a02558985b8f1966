// The row of the least value. Ties go to the lower row, in whatever order they arrive.

typedef struct {
  real value;
  whole row;
} least_row_state;

FN least_row_state least_row_empty(void) {
  const least_row_state s = {infinity(), whole_of((int64)1 << 62)};
  return s;
}

FN least_row_state least_row_merge(least_row_state a, least_row_state b) {
  const whole tied_row = b.row < a.row ? b.row : a.row;
  const least_row_state s = {b.value < a.value ? b.value : a.value, b.value < a.value    ? b.row
                                                                    : b.value == a.value ? tied_row
                                                                                         : a.row};
  return s;
}

// A missing value is a NaN, which is neither less nor equal.
FN least_row_state least_row_add(least_row_state s, Item item) {
  const least_row_state one = {item.x, item.row};
  return least_row_merge(s, one);
}

FN least_row_state least_row_settle(least_row_state s) { return s; }

COMBINER(least_row)

FN answer finish_row(least_row_state s, tally n) { return n == 0 ? answer_na() : answer_of(s.row); }
