// A combiner's state with the tally of what it has seen: the unit that every algorithm works on.
// The includer provides `State`, COMBINE(function) and INPUT.

typedef struct {
  State state;
  tally seen;
} Summary;

FN Summary nothing(void) {
  const Summary s = {COMBINE(empty)(), tally_of(0)};
  return s;
}

// With `gaps` false the caller vouches that nothing is missing, and the checks compile away.
FN Summary add_checked(Summary s, real x, real y, whole row, bool gaps) {
  tally flags = tally_of(0);
  if (gaps) flags = INPUT == X_AND_Y ? flag_for(x) | flag_for(y) : flag_for(x);
  const mask present = gaps && INPUT != X_AND_Y ? x == x : flags == 0;
  const Item item = {INPUT == X_NEGATED ? -x : x, y, row, present};
  s.state = COMBINE(add)(s.state, item);
  s.seen = present ? s.seen + 1 : s.seen | flags;
  return s;
}

FN Summary add(Summary s, real x, real y, whole row) { return add_checked(s, x, y, row, true); }

FN Summary merge(Summary a, Summary b) {
  const Summary s = {COMBINE(merge)(a.state, b.state), merge_tallies(a.seen, b.seen)};
  return s;
}

FN Summary settle(Summary s) {
  s.state = COMBINE(settle)(s.state);
  return s;
}

// The merge for summaries that are carried further.
FN Summary join(Summary a, Summary b) { return settle(merge(a, b)); }
