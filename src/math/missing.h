// The rule for missing values. A tally holds the number of values present, below two flags for
// the kinds that were missing.

FN tally nan_flag(void) { return tally_of((int64)1 << (TALLY_BITS - 3)); }
FN tally na_flag(void) { return tally_of((int64)1 << (TALLY_BITS - 2)); }
FN tally count_in(tally t) { return t & (nan_flag() - 1); }
FN tally flags_in(tally t) { return t & (nan_flag() | na_flag()); }

FN tally flag_for(real x) {
  return is_nan(x) ? (has_na_mark(x) ? na_flag() : nan_flag()) : tally_of(0);
}

FN tally merge_tallies(tally a, tally b) { return (a + count_in(b)) | flags_in(b); }

typedef struct {
  tally min_obs;
  tally tolerated;  // the greatest tally that leaves a result unspoilt
} Rules;

FN Rules rules_of(int64 min_obs, bool na_rm) {
  const Rules rules = {tally_of(lesser(min_obs, (int64)1 << (TALLY_BITS - 3))),
                       (nan_flag() - 1) | (na_rm ? nan_flag() | na_flag() : tally_of(0))};
  return rules;
}

FN answer unless_too_few(answer value, tally seen, Rules rules) {
  return count_in(seen) < rules.min_obs ? answer_na() : value;
}

FN answer unless_spoilt(answer value, tally seen, Rules rules) {
  return seen > rules.tolerated ? (seen >= na_flag() ? answer_na() : answer_nan()) : value;
}
