// From a summary to a result. The includer provides FINISH and MISSING.

FN answer conclude(Summary s, Rules rules) {
  const answer value = FINISH(s.state, count_in(s.seen));
  if (MISSING == UNHEEDED) return value;
  const answer allowed = unless_too_few(value, s.seen, rules);
  if (MISSING == SKIPPED) return allowed;
  const answer spoilt = unless_spoilt(allowed, s.seen, rules);
  if (MISSING == SPOILS) return spoilt;
  return value == answer_of(whole_of(MISSING == UNLESS_TRUE)) ? allowed : spoilt;
}
