#include <algorithm>

#include "core/parallel.h"
#include "matrix/parts.h"

namespace gust::matrix {
namespace {

void launch(const char* kernel, const Selection& selection, const Array& from, int64 constant,
            const Array& to) {
  gpu::Device& device = *device_of(to);
  const auto& [rows, columns] = selection;
  const int64 items = 32 / bytes_of(to.type);
  gpu::Program program{gpu::sources::selecting, device.threads()};
  program.define("ITEM", bytes_of(to.type) == 8 ? "uint64" : "uint32").define("ITEMS", items);
  program.define("ROW", rows.listed.type == Type::i64 ? "int64" : "int");
  device.launch(
      program, kernel, divide_up(selection.size(), program.threads * items),
      {rows.picks, buffer_or_null(rows.listed), columns.picks, buffer_or_null(columns.listed),
       cycle_of(rows.picks.count, columns.picks.count, program.threads), buffer_or_null(from),
       from.length, constant, *to.buffer});
}

// Calls body(position), where position(k) is the k-th of a subscript on the host.
template <typename Body>
void with_positions(const Subscript& subscript, const Body& body) {
  const void* listed = subscript.listed.host;
  if (subscript.listed.length == 0) {
    body([picks = subscript.picks](int64 k) { return picks.first + k * picks.step; });
  } else if (subscript.listed.type == Type::i32) {
    body([=](int64 k) -> int64 { return static_cast<const int*>(listed)[k]; });
  } else {
    body([=](int64 k) { return static_cast<const int64*>(listed)[k]; });
  }
}

// Calls body(first, rows, start) for pieces of columns: the number of the first element among those
// selected, which of the selected rows they are, and where the column starts, or -1.
template <typename Body>
void for_each_piece(const Selection& selection, int64 threads, const Body& body) {
  const Picks rows = selection.rows.picks;
  const Picks columns = selection.columns.picks;
  const auto* listed = static_cast<const int*>(selection.columns.listed.host);
  for_each_run({0, selection.size()}, int64{1} << 15, threads, [&](Span run) {
    for (Cursor at = cursor_at({rows.count, columns.count, {}}, run.begin); size_of(run) > 0;
         at = {0, at.value + 1}) {
      const Span some{at.repeat, lesser(rows.count, at.repeat + size_of(run))};
      const int64 column =
          listed != nullptr ? listed[at.value] : columns.first + at.value * columns.step;
      body(run.begin, some, is_inside(columns, column) ? (column - 1) * rows.extent : -1);
      run.begin += size_of(some);
    }
  });
}

// Long enough to be worth a block copy.
bool is_long_block(const Subscript& rows) {
  const Picks picks = rows.picks;
  return rows.listed.length == 0 && picks.step == 1 && picks.count >= 16 &&
         is_inside(picks, picks.first) && is_inside(picks, picks.first + picks.count - 1);
}

template <typename Item>
void gather_on_host(const Item* from, const Selection& selection, Item missing, Item* to) {
  const Picks rows = selection.rows.picks;
  const bool is_block = is_long_block(selection.rows);
  const int64 threads = threads_for(selection.size() * (is_block ? 1 : 4));
  with_positions(selection.rows, [&](auto row_at) {
    for_each_piece(selection, threads, [=](int64 first, Span some, int64 start) {
      Item* out = to + first;
      if (start < 0) {
        std::fill_n(out, size_of(some), missing);
      } else if (is_block) {
        std::copy_n(from + start + row_at(some.begin) - 1, size_of(some), out);
      } else {
        for (int64 k = some.begin; k < some.end; ++k) {
          *out++ = is_inside(rows, row_at(k)) ? from[start + row_at(k) - 1] : missing;
        }
      }
    });
  });
}

template <typename Item>
void scatter_on_host(const Item* from, int64 length, const Selection& selection, Item* to) {
  const Picks rows = selection.rows.picks;
  const bool is_block = is_long_block(selection.rows);
  const bool may_repeat = selection.rows.listed.length + selection.columns.listed.length > 0;
  const int64 threads = may_repeat ? 1 : threads_for(selection.size());
  with_positions(selection.rows, [&](auto row_at) {
    for_each_piece(selection, threads, [=](int64 first, Span some, int64 start) {
      if (start < 0) return;
      int64 next = first < length ? first : length == 1 ? 0 : first % length;
      if (is_block && length == 1) {
        std::fill_n(to + start + row_at(some.begin) - 1, size_of(some), *from);
      } else if (is_block && next + size_of(some) <= length) {
        std::copy_n(from + next, size_of(some), to + start + row_at(some.begin) - 1);
      } else {
        for (int64 k = some.begin; k < some.end; ++k, next = next + 1 < length ? next + 1 : 0) {
          if (is_inside(rows, row_at(k))) to[start + row_at(k) - 1] = from[next];
        }
      }
    });
  });
}

}  // namespace

void gather(const Array& from, const Selection& selection, const Array& to) {
  if (selection.size() == 0) return;
  const int64 missing = bits_as(to.type, real_na());
  if (to.buffer != nullptr) return launch("gather", selection, from, missing, to);
  with_width_of(to.type, [&](auto zero) {
    using Item = decltype(zero);
    gather_on_host(static_cast<const Item*>(from.host), selection, static_cast<Item>(missing),
                   static_cast<Item*>(to.host));
  });
}

void scatter(const Term& values, const Selection& selection, const Array& to) {
  if (selection.size() == 0) return;
  const int64 bits = bits_as(to.type, values.constant);
  if (to.buffer != nullptr) return launch("scatter", selection, values.array, bits, to);
  with_width_of(to.type, [&](auto zero) {
    using Item = decltype(zero);
    const auto constant = static_cast<Item>(bits);
    const Item* from = values.is_constant() ? &constant : static_cast<Item*>(values.array.host);
    scatter_on_host(from, greater(values.array.length, 1), selection, static_cast<Item*>(to.host));
  });
}

void copy(const Array& from, const Array& to) {
  if (from.type == to.type) return scatter(Term(from), {{{to.length, to.length, 1, 1}}}, to);
  apply(operation_named("copy"), Term(from), Term(0), 0, to);
}

}  // namespace gust::matrix
