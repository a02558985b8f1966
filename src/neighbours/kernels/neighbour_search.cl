// Searches a cover. The host also defines the most neighbours and columns that a tile keeps in
// local memory, LOCAL_K and LOCAL_COLUMNS, which are 0 if this search has too many.

#include "neighbours/kernels/geometry.h"

#if LOCAL_K
#define LISTED IN_LOCAL
#else
#define LISTED GLOBAL
#endif
#if LOCAL_COLUMNS
#define SKETCHED IN_LOCAL
#else
#define SKETCHED GLOBAL
#endif

#ifdef __OPENCL_VERSION__
#define FULL_BARRIER barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define LOWEST_BIT(bits) (31 - (int)clz((bits) & -(bits)))
#else
#define FULL_BARRIER BARRIER
#define LOWEST_BIT(bits) (__ffs(bits) - 1)
#endif

// clang-format off
#include "math/shortlist.h"
#include "neighbours/kernels/tile.h"
// clang-format on

// The bits of hopeful_scores() for those of four places that are to be scanned.
FN uint32 wanted_places(int64 place, Span places, Span surplus) {
  uint32 wanted = 0;
  for (int64 at = place; at < place + 4; ++at) {
    const bool is_surplus = at >= surplus.begin && at < surplus.end;
    wanted |= (uint32)(at >= places.begin && at < places.end && !is_surplus) << (at - place);
  }
  return wanted * 0x11111111;
}

FN bool meets_ring(float4 lengths, Ring ring) {
  return fmax(fmax(lengths.x, lengths.y), fmax(lengths.z, lengths.w)) >= ring.inner &&
         fmin(fmin(lengths.x, lengths.y), fmin(lengths.z, lengths.w)) <= ring.outer;
}

// `hands` is this thread's copy of the tile's count of them.
FN void scan_cell(Space space, Cover cover, IN_LOCAL Tile* tile, Cell cell, int64 k,
                  SKETCHED const float4* of_queries, uint32* hands) {
  Ring ring = no_ring();
  for (int q = 0; q < TILE; ++q) ring = around_both(ring, tile->rings[q]);
  const Span surplus = surplus_twins(cell, k);
  const int64 end = ring.inner <= ring.outer ? cell.places.end : 0;
  for (int64 first = cell.places.begin / BLOCK * BLOCK; first < end; first += 4 * THREADS) {
    if (first >= surplus.begin && first < surplus.end)
      first = greater(first, surplus.end / BLOCK * BLOCK);
    const int64 place = first + 4 * THREAD;
    float scores[4 * TILE];
    uint32 hopeful = 0;
    if (place < end) {
      const float4 lengths = *(GLOBAL const float4*)(cover.lengths + place);
      if (meets_ring(lengths, ring)) {
        score_points(space, cover, place, lengths, of_queries, scores);
        hopeful = hopeful_scores(tile, scores);
        if (hopeful != 0) hopeful &= wanted_places(place, cell.places, surplus);
      }
    }
    for (;;) {
      if (hopeful != 0) {
        hopeful = propose(space, cover, tile, place, hopeful);
        ATOMIC_ADD(&tile->hand_count, 1u);
      }
      BARRIER;
      const uint32 before = *hands;
      *hands = tile->hand_count;
      if (THREAD < TILE) take_proposals(space, tile);
      BARRIER;
      if (*hands == before) break;
      if (hopeful != 0) hopeful &= hopeful_scores(tile, scores);
    }
  }
}

// `turns` and `keys` give the queries in the order of their homes, unless the cells are RUNS. Lists
// start at `starts`, or else every k.
KERNEL void search(const Quest quest, GLOBAL const real* __restrict weights,
                   GLOBAL const real* __restrict points, GLOBAL const int* representatives,
                   GLOBAL const int* order, GLOBAL const Cell* cells,
                   GLOBAL const float* __restrict lengths, GLOBAL const float* __restrict sketches,
                   GLOBAL const real* __restrict queries, GLOBAL const int* turns,
                   GLOBAL const uint64* keys, GLOBAL const int64* starts, GLOBAL real* distances,
                   GLOBAL int* rows, GLOBAL int* sizes, GLOBAL float4* room) {
  LOCAL Tile tile;
#if LOCAL_K
  // One more than is needed puts the lists in different banks.
  LOCAL real local_distances[TILE][LOCAL_K + 1];
  LOCAL int local_rows[TILE][LOCAL_K + 1];
#endif
#if LOCAL_COLUMNS
  LOCAL float4 of_queries[LOCAL_COLUMNS * TILE / 4];
#else
  GLOBAL float4* of_queries = room + GROUP * quest.columns * (TILE / 4);
#endif
  const Space space = space_of(METRIC, (int)quest.columns, weights);
  const Cover cover = {points, queries, representatives, order, cells, lengths, sketches};
  const int kind = (int)quest.kind;
  const int64 tiles = GROUPS / quest.shares, share = GROUP / tiles;
  const int64 turn = quest.turns.begin + GROUP % tiles * TILE + THREAD;

  if (THREAD == 0) tile.stop_count = tile.hand_count = 0;
  if (THREAD < TILE) {
    IN_LOCAL Member* member = &tile.members[THREAD];
    tile.queued[THREAD] = 0;
    member->query = member->home = -1;
    if (turn < quest.turns.end) {
      const int query = turns ? turns[turn] : (int)turn;
      const int64 slot = query * quest.shares + share;
      const int64 start = starts ? starts[query] : slot * quest.k;
      const int capacity = (int)(starts ? starts[query + 1] - start : quest.k);
      const int own_row = quest.first_row < 0 ? -1 : (int)quest.first_row + query;
#if LOCAL_K
      LISTED real* own_distances = local_distances[THREAD];
      LISTED int* own_rows = local_rows[THREAD];
#else
      LISTED real* own_distances = distances + start;
      LISTED int* own_rows = rows + start;
#endif
      member->list = empty_shortlist(space, own_distances, own_rows, capacity, own_row,
                                     from_bits(quest.radius));
      sizes[slot] = -1;
      if (is_valid(row_of(space, queries, query))) {
        member->query = query;
        member->home = keys ? home_of(keys[turn]) : -1;
      }
    }
  }
  BARRIER;

  // The first leg stops at the tile's homes. In each later one, every thread considers a cell.
  uint32 stops_before = 0, hands = 0;
  const int64 own_cells = kind == BALLS ? 0 : (quest.cells - share - 1) / quest.shares + 1;
  for (int64 leg = -THREADS; leg < own_cells; leg += THREADS) {
    int stop = -1;
    if (leg < 0) {
      if (THREAD < TILE) stop = tile.members[THREAD].home;
      for (int q = 0; stop >= 0 && q < THREAD; ++q) stop = tile.members[q].home == stop ? -1 : stop;
    } else if (leg + THREAD < own_cells) {
      const int index = (int)((leg + THREAD) * quest.shares + share);
      if (kind == RUNS || is_worth_a_stop(space, cover, &tile, index)) stop = index;
    }
    if (stop >= 0) tile.stops[ATOMIC_ADD(&tile.stop_count, 1u) - stops_before] = stop;
    BARRIER;
    const int count = (int)(tile.stop_count - stops_before);
    stops_before += count;
    for (int i = 0; i < count; ++i) {
      const int index = tile.stops[i];
      if (THREAD < TILE) arrive(space, cover, &tile, kind, index, leg < 0);
      sketch_queries(space, cover, &tile, index, (SKETCHED float*)of_queries);
      FULL_BARRIER;
      scan_cell(space, cover, &tile, cells[index], quest.k, of_queries, &hands);
      FULL_BARRIER;
    }
    // Every share learns its reach at home, but only the first lists the points there.
    if (leg < 0 && share > 0 && THREAD < TILE) tile.members[THREAD].list.size = 0;
    BARRIER;
  }

  if (THREAD < TILE && tile.members[THREAD].query >= 0) {
    const int64 slot = tile.members[THREAD].query * quest.shares + share;
    Shortlist list = tile.members[THREAD].list;
    if (quest.shares == 1) sort_shortlist(&list);
    sizes[slot] = list.size;
#if LOCAL_K
    for (int i = 0; i < list.size; ++i) {
      distances[slot * quest.k + i] = list.distances[i];
      rows[slot * quest.k + i] = list.rows[i];
    }
#endif
  }
}
