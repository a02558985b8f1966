// A group takes a tile of TILE queries through a cover. Its first TILE threads each own one query's
// list, and all its threads score points, four each, against every query.

typedef struct {
  GLOBAL const real *points, *queries;
  GLOBAL const int *representatives, *order;
  GLOBAL const Cell* cells;
  GLOBAL const float *lengths, *sketches;
} Cover;

typedef struct {
  Shortlist list;
  Sight sight;
  real to_home;
  int query;  // -1 if there is none, or it has no distances
  int home;
} Member;

typedef struct {
  Member members[TILE];
  float limits[TILE];
  Ring rings[TILE];
  // Each thread proposes one point a round, and joins the queue of the query it is for.
  real distances[THREADS];
  int rows[THREADS];
  unsigned char queues[TILE][THREADS];
  int queued[TILE];
  int stops[THREADS];
  // These only grow, so that no barrier is spent on clearing them.
  uint32 stop_count, hand_count;
} Tile;

FN Point centre_of(Space space, Cover cover, int cell) {
  return row_of(space, cover.points, cover.representatives[cell]);
}

// Whether some query must look into a cell that is not its home.
FN bool is_worth_a_stop(Space space, Cover cover, IN_LOCAL const Tile* tile, int index) {
  const Cell cell = cover.cells[index];
  if (cell.places.begin == cell.places.end) return false;
  const Point centre = centre_of(space, cover, index);
  int measured = -1;
  real apart = 0;
  for (int q = 0; q < TILE; ++q) {
    IN_LOCAL const Member* member = &tile->members[q];
    if (member->query < 0 || member->home == index) continue;
    if (member->home != measured) {
      measured = member->home;
      apart = length_between(space, centre, centre_of(space, cover, measured));
    }
    if (apart > horizon(space, member->to_home, member->list.reach)) continue;
    const real to_cell = length_between(space, centre, row_of(space, cover.queries, member->query));
    if (!is_out_of_reach(space, cell, to_cell, member->to_home, apart, member->list.reach)) {
      return true;
    }
  }
  return false;
}

// The owner's part of arriving at a cell. Homes are visited first, each by its own queries alone.
FN void arrive(Space space, Cover cover, IN_LOCAL Tile* tile, int kind, int index, bool at_home) {
  IN_LOCAL Member* member = &tile->members[THREAD];
  tile->limits[THREAD] = (float)-infinity();
  tile->rings[THREAD] = no_ring();
  if (member->query < 0 || (member->home == index) != at_home) return;

  const Cell cell = cover.cells[index];
  const Point centre = centre_of(space, cover, index);
  const real to_cell = length_between(space, centre, row_of(space, cover.queries, member->query));
  const real reach = member->list.reach;
  if (at_home) {
    member->to_home = to_cell;
  } else if (kind == VORONOI) {
    const real apart = length_between(space, centre, centre_of(space, cover, member->home));
    if (is_out_of_reach(space, cell, to_cell, member->to_home, apart, reach)) return;
  }
  const Sight sight = sight_of(cell, to_cell);
  member->sight = sight;
  tile->limits[THREAD] = highest_score(space, sight, reach);
  tile->rings[THREAD] = ring_of(space, kind, sight, reach);
}

// Column by column, so that the loop over queries reads four at a time.
FN void sketch_queries(Space space, Cover cover, IN_LOCAL const Tile* tile, int index,
                       SKETCHED float* sketches) {
  const Cell cell = cover.cells[index];
  const Point centre = centre_of(space, cover, index);
  for (int at = THREAD; at < TILE * space.columns; at += THREADS) {
    const int query = tile->members[at % TILE].query;
    sketches[at] = query < 0 ? 0.0f
                             : sketch_of_query(space, cell, at / TILE,
                                               row_of(space, cover.queries, query), centre);
  }
}

FN void score_four(float* scores, float of_query, float4 of_points) {
  scores[0] = add_score(METRIC, scores[0], of_query, of_points.x);
  scores[1] = add_score(METRIC, scores[1], of_query, of_points.y);
  scores[2] = add_score(METRIC, scores[2], of_query, of_points.z);
  scores[3] = add_score(METRIC, scores[3], of_query, of_points.w);
}

// Scores the four points from `place` on, at 4 * query + point.
FN void score_points(Space space, Cover cover, int64 place, float4 lengths,
                     SKETCHED const float4* of_queries, float* scores) {
  UNROLL
  for (int q = 0; q < TILE; ++q) {
    scores[4 * q] = first_score(METRIC, lengths.x);
    scores[4 * q + 1] = first_score(METRIC, lengths.y);
    scores[4 * q + 2] = first_score(METRIC, lengths.z);
    scores[4 * q + 3] = first_score(METRIC, lengths.w);
  }
  GLOBAL const float4* column =
      (GLOBAL const float4*)(cover.sketches + sketch_address(space, place, 0));
#pragma unroll 4
  for (int j = 0; j < space.columns; ++j, column += BLOCK / 4, of_queries += TILE / 4) {
    const float4 of_points = *column;
    UNROLL
    for (int q = 0; q < TILE; q += 4) {
      const float4 four = of_queries[q / 4];
      score_four(scores + 4 * q, four.x, of_points);
      score_four(scores + 4 * q + 4, four.y, of_points);
      score_four(scores + 4 * q + 8, four.z, of_points);
      score_four(scores + 4 * q + 12, four.w, of_points);
    }
  }
}

// A bit for each score within its query's limit.
FN uint32 hopeful_scores(IN_LOCAL const Tile* tile, const float* scores) {
  uint32 hopeful = 0;
  UNROLL
  for (int q = 0; q < TILE; ++q) {
    const float limit = tile->limits[q];
    const float* four = scores + 4 * q;
    if (fmin(fmin(four[0], four[1]), fmin(four[2], four[3])) > limit) continue;
    UNROLL
    for (int i = 0; i < 4; ++i) hopeful |= (uint32)(four[i] <= limit) << (4 * q + i);
  }
  return hopeful;
}

// Measures one of this thread's hopeful points, and returns the others. Threads start from
// different queries, to share the work among owners.
FN uint32 propose(Space space, Cover cover, IN_LOCAL Tile* tile, int64 place, uint32 hopeful) {
  const uint32 later = hopeful & ~(uint32)0 << 4 * (THREAD % TILE);
  const int bit = LOWEST_BIT(later != 0 ? later : hopeful), q = bit / 4;
  const int row = cover.order[place + bit % 4];
  const real distance =
      distance_between(space, row_of(space, cover.queries, tile->members[q].query),
                       row_of(space, cover.points, row));
  if (precedes(distance, row, tile->members[q].list.worst, tile->members[q].list.worst_row)) {
    tile->distances[THREAD] = distance;
    tile->rows[THREAD] = row;
    tile->queues[q][ATOMIC_ADD(&tile->queued[q], 1)] = (unsigned char)THREAD;
  }
  return hopeful ^ (uint32)1 << bit;
}

// The order of a queue varies from run to run, but a finished list does not depend on it.
FN void take_proposals(Space space, IN_LOCAL Tile* tile) {
  if (tile->queued[THREAD] == 0) return;
  IN_LOCAL Member* member = &tile->members[THREAD];
  Shortlist list = member->list;
  for (int i = 0; i < tile->queued[THREAD]; ++i) {
    const int from = tile->queues[THREAD][i];
    offer(space, &list, tile->distances[from], tile->rows[from]);
  }
  member->list = list;
  tile->queued[THREAD] = 0;
  tile->limits[THREAD] = highest_score(space, member->sight, list.reach);
}
