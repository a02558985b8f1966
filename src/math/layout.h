// Where values lie in memory and how their rows are divided. Every job sees its data as a number
// of series with the same rows; `int64` and `FN` come from the including dialect.

enum { MAX_AXES = 12 };

typedef struct {
  int64 begin, end;
} Span;

FN int64 size_of(Span span) { return span.end - span.begin; }
FN int64 lesser(int64 a, int64 b) { return a < b ? a : b; }
FN int64 greater(int64 a, int64 b) { return a < b ? b : a; }
FN int64 clamped(int64 a, int64 low, int64 high) { return lesser(greater(a, low), high); }

// A row number has one digit for each axis, the first changing fastest. One run of the first axis
// is a lap. Within a lap, rows are rearranged by a map, or thinned by `first`, `kept` and `every`.
typedef struct {
  int64 offset, series_stride;
  int64 first, kept, every;
  int64 axes, extent[MAX_AXES], stride[MAX_AXES];
} Layout;

// The position along the first axis that holds a row of a lap, or -1 if the row is left out.
FN int64 place_of(const Layout* layout, GLOBAL const int* map, int64 row) {
  if (map) return map[row];
  row -= layout->first;
  if (layout->every > 1) row = row % layout->every == 0 ? row / layout->every : -1;
  return row >= 0 && row < layout->kept ? row : -1;
}

FN int64 lap_address(const Layout* layout, int64 series, int64 lap) {
  int64 address = layout->offset + series * layout->series_stride;
  UNROLL
  for (int axis = 1; axis < AXIS_LIMIT; ++axis) {
    if (axis >= layout->axes) break;
    const int64 next = axis + 1 < layout->axes ? lap / layout->extent[axis] : 0;
    address += (lap - next * layout->extent[axis]) * layout->stride[axis];
    lap = next;
  }
  return address;
}

// Negative for a row that is left out.
FN int64 address_of(const Layout* layout, GLOBAL const int* map, int64 series, int64 row) {
  const int64 lap = AXIS_LIMIT > 1 && layout->axes > 1 ? row / layout->extent[0] : 0;
  const int64 place = place_of(layout, map, row - lap * layout->extent[0]);
  return place < 0 ? -1 : lap_address(layout, series, lap) + place * layout->stride[0];
}

// Cuts every `period` rows into the same `count` parts: at `starts` if given (count + 1 entries),
// or else after every `size` rows.
typedef struct {
  int64 period, count, size;
} Partition;

FN Span span_of_part(Partition partition, GLOBAL const int64* starts, int64 part) {
  const int64 repeat = partition.count == 1     ? part
                       : part < partition.count ? 0
                                                : part / partition.count;
  const int64 k = part - repeat * partition.count, base = repeat * partition.period;
  const Span span = {
      base + (starts ? starts[k] : k * partition.size),
      base + (starts ? starts[k + 1] : lesser((k + 1) * partition.size, partition.period))};
  return span;
}

FN int64 part_holding(Partition partition, GLOBAL const int64* starts, int64 row) {
  const int64 repeat = row < partition.period ? 0 : row / partition.period;
  if (partition.count == 1) return repeat;
  row -= repeat * partition.period;
  if (!starts) return repeat * partition.count + row / partition.size;
  int64 part = 0;
  for (int64 left = partition.count; left > 1; left -= left / 2) {
    if (starts[part + left / 2] <= row) part += left / 2;
  }
  return repeat * partition.count + part;
}

FN Span span_holding(Partition partition, GLOBAL const int64* starts, int64 row) {
  return span_of_part(partition, starts, part_holding(partition, starts, row));
}

// The window of a row starts `back` rows before it.
typedef struct {
  int64 back, width, partial;
} WindowShape;

// A row with no window, whose result is NA, has a span that ends before it begins.
FN bool is_window(Span span) { return span.begin <= span.end; }

FN bool is_complete(WindowShape shape, Span segment, int64 row) {
  return row - shape.back >= segment.begin && row - shape.back + shape.width <= segment.end;
}

FN Span complete_rows(WindowShape shape, Span segment) {
  const int64 begin = clamped(segment.begin + shape.back, segment.begin, segment.end);
  const Span rows = {begin,
                     clamped(segment.end + shape.back - shape.width + 1, begin, segment.end)};
  return rows;
}

FN Span window_at(WindowShape shape, Span segment, int64 row) {
  Span window = {clamped(row - shape.back, segment.begin, segment.end),
                 clamped(row - shape.back + shape.width, segment.begin, segment.end)};
  if (!shape.partial && !is_complete(shape, segment, row)) window.end = window.begin - 1;
  return window;
}

// The position along the user's dimension, counted from 1, of a row.
FN int64 position_of(int64 row, int64 period, GLOBAL const int* order) {
  if (row >= period) row %= period;
  return 1 + (order ? order[row] : row);
}
