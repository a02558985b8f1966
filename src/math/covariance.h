// The covariance functions, in double precision. Inputs are scaled beforehand by the lengthscale
// and by the family's constant (the sqrt(5) of Matern 5/2), so that each correlation is
// polynomial(t) * exp(-t), where t is the distance, or its square for the Gaussian.
//
// The includer provides each(), which makes a `real` of a double.

FN real polynomial(int family, real t) {
  if (family == MATERN52) return fma(fma(t, each(1.0 / 3), each(1)), t, each(1));
  return family == MATERN32 ? t + 1.0 : each(1);
}

// The derivative along a coordinate is -falloff(t) * exp(-t) * difference. It is finite at t = 0,
// where the exponential's cusp counts as flat.
FN real falloff(int family, real t) {
  if (family == MATERN52) return fma(t, each(1.0 / 3), each(1.0 / 3));
  if (family == EXPONENTIAL) return t > 0.0 ? 1.0 / t : each(0);
  return each(family == GAUSSIAN ? 2 : 1);
}

// Beyond this a correlation is under 1e-144 and counts as 0, since subnormal products are slow.
FN real horizon(void) { return each(345); }

// exp(-t) within an ulp, for t from 0 to the horizon. Libraries would not vectorise everywhere.
FN real decay(real t) {
  const real rounder = each(6755399441055744.0);
  const real shifted = fma(t, each(-1.4426950408889634), rounder);
  const real twos = shifted - rounder;
  const real r = fma(twos, each(-2.3190468138462996e-17), fma(twos, each(-0.6931471805599453), -t));
  real series = fma(each(2.510038319586702e-08), r, each(2.7620085455018414e-07));
  series = fma(series, r, each(2.7557268464831627e-06));
  series = fma(series, r, each(2.4801521302241082e-05));
  series = fma(series, r, each(0.00019841269863050506));
  series = fma(series, r, each(0.001388888891720967));
  series = fma(series, r, each(0.008333333333330063));
  series = fma(series, r, each(0.041666666666624136));
  series = fma(series, r, each(0.16666666666666669));
  series = fma(series, r, each(0.5000000000000001));
  series = fma(fma(series, r, each(1)), r, each(1));
  // The low bits of `shifted` hold the power of two.
  return from_bits(bits_of(series) + (bits_of(shifted) << (int)FRACTION_BITS));
}

// Correlations of a point with RUNS_AT_ONCE runs. The derivative of each along a coordinate is
// -slope * lean(difference).
typedef struct {
  real value[RUNS_AT_ONCE], slope[RUNS_AT_ONCE];
} Correlations;

FN real lean(int family, bool product, real difference) {
  if (!product) return difference;
  const real t = fabs(difference) < horizon() ? fabs(difference) : horizon();
  if (family == EXPONENTIAL) return difference > 0.0 ? each(1) : t > 0.0 ? each(-1) : each(0);
  return (difference < 0.0 ? -t : t) * falloff(family, t) / polynomial(family, t);
}

FN Correlations radial_correlations(int family, const Plan* plan, GLOBAL const double* point,
                                    GLOBAL const double* runs) {
  real square[RUNS_AT_ONCE];
  UNROLL
  for (int i = 0; i < RUNS_AT_ONCE; ++i) square[i] = each(0);
  for (int k = 0; k < (int)plan->inputs; ++k, point += plan->pitch, runs += plan->run_pitch) {
    const real coordinate = load(point);
    UNROLL
    for (int i = 0; i < RUNS_AT_ONCE; ++i) {
      const real difference = coordinate - runs[i];
      square[i] = fma(difference, difference, square[i]);
    }
  }
  Correlations found;
  UNROLL
  for (int i = 0; i < RUNS_AT_ONCE; ++i) {
    const real t = family == GAUSSIAN ? square[i] : sqrt(square[i]);
    const real decayed = decay(t);
    found.value[i] = t < horizon() ? polynomial(family, t) * decayed : each(0);
    found.slope[i] = t < horizon() ? falloff(family, t) * decayed : each(0);
  }
  return found;
}

// One exponential serves this many inputs. With many more, the sum of their distances could pass
// the horizon while their correlation still matters.
enum { INPUTS_AT_ONCE = 64 };

FN Correlations product_correlations(int family, const Plan* plan, GLOBAL const double* point,
                                     GLOBAL const double* runs) {
  Correlations found;
  UNROLL
  for (int i = 0; i < RUNS_AT_ONCE; ++i) found.value[i] = each(1);
  for (int left = (int)plan->inputs; left > 0; left -= INPUTS_AT_ONCE) {
    real total[RUNS_AT_ONCE];
    UNROLL
    for (int i = 0; i < RUNS_AT_ONCE; ++i) total[i] = each(0);
    const int count = left < INPUTS_AT_ONCE ? left : INPUTS_AT_ONCE;
    for (int k = 0; k < count; ++k, point += plan->pitch, runs += plan->run_pitch) {
      const real coordinate = load(point);
      UNROLL
      for (int i = 0; i < RUNS_AT_ONCE; ++i) {
        const real t = fabs(coordinate - runs[i]);
        total[i] += t;
        found.value[i] *= polynomial(family, t);
      }
    }
    UNROLL
    for (int i = 0; i < RUNS_AT_ONCE; ++i) {
      const real value = found.value[i] * decay(total[i]);
      found.value[i] = found.slope[i] = total[i] < horizon() ? value : each(0);
    }
  }
  return found;
}

FN Correlations correlations(int family, bool product, const Plan* plan, GLOBAL const double* point,
                             GLOBAL const double* runs) {
  if (product) return product_correlations(family, plan, point, runs);
  return radial_correlations(family, plan, point, runs);
}
