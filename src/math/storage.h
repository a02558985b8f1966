// Conversions between `real` and the types that arrays are stored in, for scalar dialects.

FN int int_na(void) { return -2147483647 - 1; }

FN real from_i32(int x) { return x == int_na() ? real_na() : (real)x; }
FN real from_i64(int64 x) { return (uint64)x == (uint64)1 << 63 ? real_na() : (real)x; }

// A float rounds the greatest integers up to 2^31.
FN int to_i32(real x) {
  if (SINGLE && fabs(x) >= 2147483648) return x > 0 ? 2147483647 : -2147483647;
  return is_nan(x) ? int_na() : (int)x;
}

#if SINGLE
FN real from_f32(float x) { return x; }
FN float to_f32(real x) { return x; }
#else
FN real from_f64(double x) { return x; }
FN double to_f64(real x) { return x; }

FN real from_f32(float x) {
  return (FLOAT_BITS(x) & 0x7fbfffff) == (0x7f800000 | 1954) ? real_na() : (real)x;
}

FN float to_f32(real x) {
  return is_nan(x) ? BITS_FLOAT(has_na_mark(x) ? 0x7fc00000 | 1954 : 0x7fc00000) : (float)x;
}
#endif
