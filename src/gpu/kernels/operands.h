// Reading and writing a job's arrays, whatever their type and layout.

// clang-format off
#include "gpu/kernels/dialect.h"
#include "math/statistics.h"
#include "math/layout.h"
#include "math/scalar.h"
#define WHOLE_TO_REAL(n) ((real)(n))
#include "math/numbers.h"
#include "math/storage.h"
#include "math/missing.h"
#include "gpu/kernels/arguments.h"
// clang-format on

#define STORED_f64 double
#define STORED_f32 float
#define STORED_i32 int
#define STORED_i64 int64
typedef PASTE(STORED_, X_TYPE) x_type;
typedef PASTE(STORED_, Y_TYPE) y_type;
typedef PASTE(STORED_, RESULT_TYPE) result_type;

// The first parameters of every kernel that works on a job.
#define OPERANDS                                                                                \
  const Task task, GLOBAL const x_type *__restrict x, GLOBAL const y_type *__restrict y,        \
      GLOBAL result_type *__restrict result, GLOBAL const int *order, GLOBAL const int *places, \
      GLOBAL const int64 *starts

typedef struct {
  const Task* task;
  GLOBAL const x_type* x;
  GLOBAL const y_type* y;
  GLOBAL result_type* result;
  GLOBAL const int* order;
  GLOBAL const int* places;
  int64 index;
} Series;

// NARROWED is a contiguous result that leaves out rows at its ends.
enum { CONTIGUOUS, STRIDED, NARROWED, IRREGULAR };

FN int64 origin_by(int access, const Layout* layout, int64 series) {
  return access == IRREGULAR ? 0 : layout->offset + series * layout->series_stride;
}

// Pointers are moved to the series once, so that most addresses are a constant from them.
FN Series series_of(const Task* task, GLOBAL const x_type* x, GLOBAL const y_type* y,
                    GLOBAL result_type* result, GLOBAL const int* order, GLOBAL const int* places,
                    int64 index) {
  const Series series = {task,
                         x + origin_by(X_ACCESS, &task->x, index),
                         HAS_Y ? y + origin_by(Y_ACCESS, &task->y, index) : y,
                         result + origin_by(RESULT_ACCESS, &task->result, index),
                         order,
                         places,
                         index};
  return series;
}
#define SERIES(k) series_of(&task, x, y, result, order, places, task.series.begin + (k))

FN bool holds(Span span, int64 row) { return row >= span.begin && row < span.end; }
FN Rules rules_in(const Task* task) { return rules_of(task->min_obs, task->na_rm != 0); }

FN int64 address_by(int access, const Layout* layout, GLOBAL const int* map, int64 series,
                    int64 row) {
  if (access == IRREGULAR) return address_of(layout, map, series, row);
  if (access == NARROWED)
    return (uint64)(row - layout->first) < (uint64)layout->kept ? row - layout->first : -1;
  return access == CONTIGUOUS ? row : row * layout->stride[0];
}

FN real x_at(const Series* s, int64 row) {
  const real value =
      PASTE(from_, X_TYPE)(s->x[address_by(X_ACCESS, &s->task->x, s->order, s->index, row)]);
  return SUBSTITUTES && is_nan(value) ? from_bits(s->task->na_value) : value;
}

FN real y_at(const Series* s, int64 row) {
  if (!HAS_Y) return from_bits(s->task->parameter);
  return PASTE(from_, Y_TYPE)(s->y[address_by(Y_ACCESS, &s->task->y, s->order, s->index, row)]);
}

FN void store(const Series* s, int64 row, answer value) {
  const int64 address = address_by(RESULT_ACCESS, &s->task->result, s->places, s->index, row);
  if (RESULT_ACCESS >= NARROWED && address < 0) return;
#if WHOLE_RESULT
  if (STORES_POSITIONS && is_answer(value)) {
    value = answer_of(position_of((int64)value, s->task->segments.period, s->order));
  }
#endif
#if SINGLE && WHOLE_RESULT
  s->result[address] = is_answer(value) ? (int)value : int_na();
#else
  s->result[address] = PASTE(to_, RESULT_TYPE)(value);
#endif
}

// The window of a row: listed from the task's first result on, or else of one shape.
FN Span window_of(const Task* task, GLOBAL const int64* starts, WindowShape shape,
                  GLOBAL const Span* listed, int64 row) {
  if (listed) return listed[row - task->results.begin];
  return window_at(shape, span_holding(task->segments, starts, row), row);
}
