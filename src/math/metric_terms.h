// Each metric, for any dialect. A length obeys the triangle inequality; a distance is what the user
// sees. They differ only under COSINE, whose points are unit vectors: 1 - cos is half their squared
// length apart, which stays accurate for small angles.

// Never fused, so that a Euclidean distance has the bits of R's dist().
FN real add_term(int metric, real sum, real weight, real difference) {
  return sum + (metric == MANHATTAN ? weight * fabs(difference) : weight * difference * difference);
}

FN real length_of_sum(int metric, real sum) { return metric == MANHATTAN ? sum : sqrt(sum); }

FN real distance_of_sum(int metric, real sum) {
  if (metric != COSINE) return length_of_sum(metric, sum);
  return sum > real_of(4) ? real_of(2) : sum / real_of(2);
}

// Whether no term can have overflowed, or mattered and underflowed.
FN mask is_safe_sum(real sum) {
  const mask is_large = sum >= power_of_two(whole_of(2 * FRACTION_BITS - EXPONENT_BIAS));
  const mask is_bounded = sum < infinity();
  return is_large & is_bounded;
}

// Scores rank the points x of a cell for a query q in single precision, `rough`, with both measured
// from the cell's representative: |x - q| under MANHATTAN, and otherwise |x|^2 - 2 q.x.
FN rough first_score(int metric, rough length) {
  return metric == MANHATTAN ? length * 0.0f : length * length;
}

FN rough add_score(int metric, rough score, rough of_query, rough of_point) {
  return metric == MANHATTAN ? score + fabs(of_point - of_query)
                             : ROUGH_FMA(of_query, of_point, score);
}
