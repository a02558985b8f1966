// A group turns one tile over in local memory, so that it both reads and writes down columns.

#include "gpu/kernels/dialect.h"
#include "math/places.h"

enum { ITEMS = TILE_ROWS * TILE_COLUMNS / THREADS };

FN bool is_moved(int64 row, int64 column, int64 rows, int64 columns) {
  return row < rows && column < columns && (MODE == TRANSPOSE_ALL || row < column);
}

KERNEL void transpose(GLOBAL const ITEM* from, const int64 rows, const int64 columns,
                      GLOBAL ITEM* to) {
  LOCAL ITEM tile[TILE_COLUMNS][TILE_ROWS + 1];
  // Neighbouring groups write, rather than read, neighbouring memory.
  const uint32 across = (columns + TILE_COLUMNS - 1) / TILE_COLUMNS;
  const int64 top = (int64)((uint32)GROUP / across) * TILE_ROWS;
  const int64 left = (int64)((uint32)GROUP % across) * TILE_COLUMNS;
  ITEM items[ITEMS];
  UNROLL
  for (int k = 0; k < ITEMS; ++k) {
    const uint32 i = k * THREADS + THREAD;
    const int64 row = top + i % TILE_ROWS, column = left + i / TILE_ROWS;
    const bool is_read = MODE != CLEAR_LOWER && is_moved(row, column, rows, columns);
    items[k] = is_read ? from[row + column * rows] : 0;
  }
  UNROLL
  for (int k = 0; k < ITEMS; ++k) {
    const uint32 i = k * THREADS + THREAD;
    tile[i / TILE_ROWS][i % TILE_ROWS] = items[k];
  }
  BARRIER;
  UNROLL
  for (int k = 0; k < ITEMS; ++k) {
    const uint32 i = k * THREADS + THREAD;
    const int64 row = top + i / TILE_COLUMNS, column = left + i % TILE_COLUMNS;
    if (is_moved(row, column, rows, columns)) {
      to[column + row * columns] = tile[i % TILE_COLUMNS][i / TILE_COLUMNS];
    }
  }
}
