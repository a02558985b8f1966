// Type 7 quantiles, for scalar dialects: sort keys, the ranks wanted, and a search for them.

enum { KEY_BITS = 8 * sizeof(real) };

// Keys order as their values do. The two greatest stand for NaN and NA.
FN uint64 na_key(void) { return ~(uint64)0 >> (64 - KEY_BITS); }
FN uint64 nan_key(void) { return na_key() - 1; }

FN uint64 key_of(real x) {
  if (is_nan(x)) return has_na_mark(x) ? na_key() : nan_key();
  const whole bits = bits_of(x);
  return ((uint64)bits ^ ((uint64)(bits >> 63) | (uint64)1 << (KEY_BITS - 1))) & na_key();
}

FN real value_of(uint64 key) {
  const uint64 top = (uint64)1 << (KEY_BITS - 1);
  return from_bits((whole)(key & top ? key ^ top : ~key));
}

FN tally tally_for(int64 rows, int64 missing, int64 na) {
  return tally_of(rows - missing) | (missing > 0 ? nan_flag() : 0) | (na > 0 ? na_flag() : 0);
}

// The quantile lies `fraction` of the way from the value of this rank, counted from 0, to the next.
typedef struct {
  int64 rank;
  real fraction;
} Quantile;

FN Quantile quantile_of(tally n, DoubleWord prob) {
  const tally gaps = n > 0 ? n - 1 : 0;
#if SINGLE
  const DoubleWord index = exact_product(to_real(gaps), prob.hi);
  const real rest = (index.hi - floor(index.hi)) +
                    (index.lo + (to_real(gaps) * prob.lo + rounding_of(gaps) * prob.hi));
  // A fraction that rounding alone keeps from 0 or 1 must not bring in a neighbour.
  const real snapped = rint(rest * 4194304) / 4194304;
  const Quantile q = {(int64)index.hi + (int64)floor(snapped), snapped - floor(snapped)};
#else
  // Counting from 1 rounds as stats::quantile() does.
  const real index = 1 + to_real(gaps) * prob.hi;
  const Quantile q = {(int64)index - 1, index - (real)(int64)index};
#endif
  return q;
}

FN real interpolated(real low, real high, real fraction) {
  return fraction > 0 && high != low ? (1 - fraction) * low + fraction * high : low;
}

// Whether the values decide the result, and the result if they do not.
FN bool needs_values(tally seen, Rules rules) {
  return seen <= rules.tolerated && count_in(seen) >= greater(rules.min_obs, 1);
}
FN answer without_values(tally seen, Rules rules) {
  return unless_spoilt(answer_na(), seen, rules);
}

// Searches a wavelet matrix for the k-th least of a span of ranks. Each level splits the ranks
// stably by one bit, from the highest; `zeros[i]` is how many before i have that bit clear. After
// the last level, `begin` is where the rank sought has moved to.
typedef struct {
  uint32 begin, end, k;
} Search;

FN Search descend(Search s, GLOBAL const uint32* zeros, uint32 all_zeros) {
  const uint32 before = zeros[s.begin], through = zeros[s.end];
  // All ones if the rank is among those with the bit set. A branch here would be a coin toss.
  const uint32 set = 0 - (uint32)(s.k >= through - before);
  const Search next = {before + (set & (all_zeros + s.begin - 2 * before)),
                       through + (set & (all_zeros + s.end - 2 * through)),
                       s.k - (set & (through - before))};
  return next;
}

FN uint32 moved_to(uint32 at, uint32 zeros_before, uint32 all_zeros, uint32 bit) {
  return zeros_before + ((0 - bit) & (all_zeros + at - 2 * zeros_before));
}

// How many of the ranks below n have a bit clear.
FN int64 clear_bits_below(int64 n, int bit) {
  const int64 run = (int64)1 << bit;
  return (n >> (bit + 1) << bit) + lesser(n & (2 * run - 1), run);
}
