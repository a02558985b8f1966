// The least value. The greatest is the least of the negated values.

typedef real least_state;

FN least_state least_empty(void) { return infinity(); }
FN least_state least_merge(least_state a, least_state b) { return b < a ? b : a; }

// A missing value is a NaN, which is never less.
FN least_state least_add(least_state s, Item item) { return least_merge(s, item.x); }
FN least_state least_settle(least_state s) { return s; }

COMBINER(least)

FN real finish_min(least_state s, tally n) { return n == 0 ? real_na() : s; }
FN real finish_max(least_state s, tally n) { return n == 0 ? real_na() : -s; }
