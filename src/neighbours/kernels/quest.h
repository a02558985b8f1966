// What the host passes to the search kernel. Every field has 64 bits, so all compilers lay them out
// alike.

typedef struct {
  int64 columns, cells, kind;
  int64 shares;  // how many groups serve each tile, each with some of the cells and its own lists
  Span turns;    // the queries of this launch, in their sorted order
  int64 k;       // 0 if the search is by radius
  int64 radius;  // the bits of a `real`
  int64 first_row;  // which point the batch's first query is, or -1 if queries are not the points
} Quest;

// How many queries a group searches for.
enum { TILE = 8 };

// A thread measures its point against this many others at a time.
enum { ABREAST = 16 };

// The types of Type, in order.
enum { STORED_F64, STORED_F32, STORED_I32, STORED_I64 };
