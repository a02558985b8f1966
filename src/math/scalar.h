// The dialect in which `real` is one number: a float if SINGLE, else a double. The includer
// provides the bit casts. cpu/isa/vector_dialect.h gives the same names to vectors.

typedef int64 whole;
typedef bool mask;

// A kernel that never sees 2^29 rows at once saves registers with a short tally.
#if SHORT_TALLY
typedef int tally;
#else
typedef int64 tally;
#endif

// R's NA is a NaN with 1954 in its low bits. Arithmetic and casts lose that mark, so it is only
// ever read and written by bits.
#if SINGLE
typedef float real;
enum { FRACTION_BITS = 23, EXPONENT_BIAS = 127 };
FN whole bits_of(real x) { return FLOAT_BITS(x); }
FN real from_bits(whole bits) { return BITS_FLOAT((int)bits); }
FN mask has_na_mark(real x) { return (FLOAT_BITS(x) & 0x3fffff) == 1954; }
FN real rounding_of(tally n) { return (real)(n - (tally)(real)n); }
#else
typedef double real;
enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };
FN whole bits_of(real x) { return DOUBLE_BITS(x); }
FN real from_bits(whole bits) { return BITS_DOUBLE(bits); }
FN mask has_na_mark(real x) { return (int)DOUBLE_BITS(x) == 1954; }
FN real rounding_of(tally n) { return 0; }
#endif

FN real real_of(int value) { return (real)value; }
FN whole whole_of(int64 value) { return value; }
FN tally tally_of(int64 value) { return (tally)value; }
FN real to_real(tally n) { return (real)n; }
FN whole shifted_down(whole bits, int by) { return (whole)((uint64)bits >> by); }
enum { TALLY_BITS = 8 * sizeof(tally) };
