// Reading and writing some rows of some columns. An ITEM is an element's bits.

#include "gpu/kernels/dialect.h"
#include "math/places.h"

// `cycle` runs through the selected rows of each selected column.
#define PARAMETERS                                                                             \
  const Picks rows, GLOBAL const ROW *listed_rows, const Picks columns,                        \
      GLOBAL const int *listed_columns, const Cycle cycle, GLOBAL const ITEM *__restrict from, \
      const int64 length, const int64 bits, GLOBAL ITEM *__restrict to

// Negative for an element that does not exist.
FN int64 address_at(Cursor at, Picks rows, GLOBAL const ROW* listed_rows, Picks columns,
                    GLOBAL const int* listed_columns) {
  const int64 row = listed_rows ? listed_rows[at.repeat] : rows.first + at.repeat * rows.step;
  const int64 column =
      listed_columns ? listed_columns[at.value] : columns.first + at.value * columns.step;
  return is_inside(rows, row) && is_inside(columns, column) ? row - 1 + (column - 1) * rows.extent
                                                            : -1;
}

KERNEL void gather(PARAMETERS) {
  const int64 first = GROUP * THREADS * ITEMS + THREAD, count = rows.count * columns.count;
  Cursor at = cursor_at(cycle, first);
  int64 addresses[ITEMS];
  UNROLL
  for (int k = 0; k < ITEMS; ++k, at = jumped(cycle, at)) {
    addresses[k] = address_at(at, rows, listed_rows, columns, listed_columns);
  }
  ITEM items[ITEMS];
  UNROLL
  for (int k = 0; k < ITEMS; ++k) items[k] = addresses[k] < 0 ? (ITEM)bits : from[addresses[k]];
  UNROLL
  for (int k = 0; k < ITEMS; ++k) {
    if (first + k * THREADS < count) to[first + k * THREADS] = items[k];
  }
}

KERNEL void scatter(PARAMETERS) {
  const int64 first = GROUP * THREADS * ITEMS + THREAD, count = rows.count * columns.count;
  ITEM items[ITEMS];
  if (length >= count) {
    UNROLL
    for (int k = 0; k < ITEMS; ++k) {
      items[k] = first + k * THREADS < count ? from[first + k * THREADS] : 0;
    }
  } else {
    UNROLL
    for (int k = 0; k < ITEMS; ++k) {
      items[k] = length > 0 ? from[(first + k * THREADS) % length] : (ITEM)bits;
    }
  }
  // Filling an array is too quick to hide the cost of finding addresses.
  if (!listed_rows && rows.count == rows.extent && rows.step == 1 && columns.extent == 1 &&
      !listed_columns) {
    UNROLL
    for (int k = 0; k < ITEMS; ++k) {
      if (first + k * THREADS < rows.extent) to[first + k * THREADS] = items[k];
    }
    return;
  }
  Cursor at = cursor_at(cycle, first);
  UNROLL
  for (int k = 0; k < ITEMS; ++k, at = jumped(cycle, at)) {
    const int64 address = address_at(at, rows, listed_rows, columns, listed_columns);
    if (first + k * THREADS < count && address >= 0) to[address] = items[k];
  }
}
