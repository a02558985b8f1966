#include "matrix/elementwise.h"

#include <array>

#include "core/error.h"

namespace gust::matrix {
namespace {

#include "math/operations.h"

#define NUMBER(identifier, ...) identifier##_number,
enum { OPERATIONS(NUMBER, NUMBER) };

#define CHEAP(identifier, name, ...) {"apply_" #identifier, name, identifier##_number, true},
#define COSTLY(identifier, name, ...) {"apply_" #identifier, name, identifier##_number, false},
constexpr Operation operations[] = {OPERATIONS(CHEAP, COSTLY)};

// Enough loads in flight for each thread to keep the memory busy.
constexpr int64 items = 4;

const char* type_name(Type type) {
  return std::array{"f64", "f32", "i32", "i64"}[static_cast<int>(type)];
}

// Integers are exact only in double precision, so they are computed in it where that is possible.
bool computes_in_single(const gpu::Device& device, std::initializer_list<Array> arrays) {
  bool has_single = false;
  for (const Array& array : arrays) {
    if (array.length > 0 && array.type == Type::f64) return false;
    has_single |= array.length > 0 && array.type == Type::f32;
  }
  return has_single || !device.has_double();
}

void apply_on_device(const Operation& operation, const Term& a, const Term& b, double c,
                     const Array& result) {
  gpu::Device& device = *device_of(result);
  const bool single = computes_in_single(device, {a.array, b.array, result});
  const Type real_type = single ? Type::f32 : Type::f64;

  gpu::Program program{gpu::sources::elementwise, device.threads()};
  program.define("OPERATION", operation.symbol).define("SINGLE", single ? 1 : 0);
  program.define("ITEMS", items).define("RESULT_TYPE", type_name(result.type));
  const auto describe = [&](const Term& term, const char* type, const char* access) {
    program.define(type, type_name(term.is_constant() ? real_type : term.array.type));
    program.define(access, term.is_constant()             ? "CONSTANT"
                           : term.is_whole(result.length) ? "WHOLE"
                                                          : "RECYCLED");
    return cycle_of(term.each, greater(term.array.length, 1), program.threads);
  };
  const Cycle a_cycle = describe(a, "A_TYPE", "A_ACCESS");
  const Cycle b_cycle = describe(b, "B_TYPE", "B_ACCESS");
  device.launch(program, "apply_operation", divide_up(result.length, program.threads * items),
                {result.length, buffer_or_null(a.array), a_cycle, bits_as(real_type, a.constant),
                 buffer_or_null(b.array), b_cycle, bits_as(real_type, b.constant),
                 bits_as(real_type, c), *result.buffer});
}

}  // namespace

const Operation& operation_named(std::string_view name) {
  for (const Operation& operation : operations) {
    if (operation.name == name) return operation;
  }
  fail("Device arrays have no operation `", name, "`.");
}

void apply(const Operation& operation, const Term& a, const Term& b, double c,
           const Array& result) {
  if (result.length == 0) return;
  if (b.is_constant() && operation.number == power_number && b.constant == 2) {
    return apply(operations[square_number], a, b, c, result);
  }
  if (b.is_constant() && operation.number == round_number && b.constant == 0) {
    return apply(operations[nearest_number], a, b, c, result);
  }
  (result.buffer != nullptr ? apply_on_device : apply_on_host)(operation, a, b, c, result);
}

}  // namespace gust::matrix
