// The best neighbours of one query so far. LISTED is the address space of its storage.

// Once it is full it is a heap, with the worst on top. With no capacity it only counts.
typedef struct {
  LISTED real* distances;
  LISTED int* rows;
  int capacity, size;
  int own_row;  // never listed
  int worst_row;
  real worst;
  real reach;  // no point that could still be listed is at a greater length
} Shortlist;

FN real reach_of(Space space, real distance) {
  return length_at(space, distance + power_of_two(1 - EXPONENT_BIAS)) * (1 + space.slack);
}

FN Shortlist empty_shortlist(Space space, LISTED real* distances, LISTED int* rows, int capacity,
                             int own_row, real radius) {
  const Shortlist list = {distances, rows,       capacity, 0,
                          own_row,   2147483647, radius,   reach_of(space, radius)};
  return list;
}

FN bool precedes(real distance, int row, real other_distance, int other_row) {
  return (distance < other_distance) | ((distance == other_distance) & (row < other_row));
}

// Puts a neighbour into the heap of `size` whose place `hole` is free.
FN void sift_down(Shortlist* list, int64 size, int64 hole, real distance, int row) {
  LISTED real* distances = list->distances;
  LISTED int* rows = list->rows;
  for (int64 child = 2 * hole + 1; child < size; hole = child, child = 2 * hole + 1) {
    const int64 other = lesser(child + 1, size - 1);
    child += precedes(distances[child], rows[child], distances[other], rows[other]);
    if (!precedes(distance, row, distances[child], rows[child])) break;
    distances[hole] = distances[child];
    rows[hole] = rows[child];
  }
  distances[hole] = distance;
  rows[hole] = row;
}

FN void make_heap(Shortlist* list) {
  for (int at = list->size / 2 - 1; at >= 0; --at) {
    sift_down(list, list->size, at, list->distances[at], list->rows[at]);
  }
}

FN void narrow_reach(Shortlist* list, real reach) {
  if (reach < list->reach) list->reach = reach;
}

FN void offer(Space space, Shortlist* list, real distance, int row) {
  if (row == list->own_row || !precedes(distance, row, list->worst, list->worst_row)) return;
  if (list->capacity == 0) {
    ++list->size;
    return;
  }
  if (list->size == list->capacity) {
    sift_down(list, list->size, 0, distance, row);
  } else {
    list->distances[list->size] = distance;
    list->rows[list->size] = row;
    if (++list->size < list->capacity) return;
    make_heap(list);
  }
  list->worst = list->distances[0];
  list->worst_row = list->rows[0];
  narrow_reach(list, reach_of(space, list->worst));
}

// Puts a full list in order, nearest first.
FN void sort_shortlist(Shortlist* list) {
  for (int last = (list->capacity > 0 ? list->size : 0) - 1; last > 0; --last) {
    const real distance = list->distances[last];
    const int row = list->rows[last];
    list->distances[last] = list->distances[0];
    list->rows[last] = list->rows[0];
    sift_down(list, last, 0, distance, row);
  }
}
