#include "core/access.h"

#include <algorithm>
#include <array>

#include "core/parallel.h"

namespace gust {
namespace {

double widened(double x) { return x; }
double widened(float x) { return from_f32(x); }
double widened(int x) { return from_i32(x); }
double widened(int64 x) { return from_i64(x); }

template <typename T>
T narrowed(double x) {
  if constexpr (std::is_same_v<T, float>) return to_f32(x);
  if constexpr (std::is_same_v<T, int>) return to_i32(x);
  return static_cast<T>(x);
}

// Elements a fixed step apart.
struct Steps {
  int64 first, step;
};

template <typename From, typename To, typename Change>
FN void copy(const From* __restrict from, Steps source, To* __restrict to, Steps target,
             int64 count, Change change) {
  from += source.first;
  to += target.first;
  int64 i = 0;
  if (source.step == 1 && target.step == 1) {
    // Compilers vectorise a loop of fixed length even at -O2.
    for (; i + 8 <= count; i += 8) {
      for (int64 k = 0; k < 8; ++k) to[i + k] = change(from[i + k]);
    }
  }
  for (; i < count; ++i) to[i * target.step] = change(from[i * source.step]);
}

// Calls move(in the array, in the block, count) until every stored element has been named.
template <typename Move>
void traverse(const Operand& operand, Block block, int64 pitch, Move move) {
  const Layout& layout = operand.layout;
  const int64 width = size_of(block.series);
  const int64 stride = layout.stride[0];
  const int64 across = layout.series_stride;
  const int64 lap_rows = layout.extent[0];
  if (block.size() == 0) return;

  for (int64 lap = layout.axes > 1 ? block.rows.begin / lap_rows : 0;
       lap * lap_rows < block.rows.end; ++lap) {
    const Span rows = within(shifted(block.rows, -lap * lap_rows), {0, lap_rows});
    const int64 base = lap_address(&layout, block.series.begin, lap);
    const int64 origin = (lap * lap_rows - block.rows.begin) * pitch;
    if (operand.map != nullptr) {
      for (int64 row = rows.begin; row < rows.end; ++row) {
        if (operand.map[row] < 0) continue;
        const Steps stored{base + operand.map[row] * stride, across};
        const Steps held{origin + row * pitch, 1};
        width == 1 ? move(stored, held, 1) : move(stored, held, width);
      }
      continue;
    }

    Span places = shifted(rows, -layout.first);
    if (layout.every > 1) {
      places = {divide_up(places.begin, layout.every), divide_up(places.end, layout.every)};
    }
    places = within(places, {0, layout.kept});
    if (size_of(places) == 0) continue;
    const Steps stored{base + places.begin * stride, stride};
    const Steps held{origin + (layout.first + places.begin * layout.every) * pitch,
                     lesser(layout.every, lap_rows) * pitch};
    const int64 count = size_of(places);
    if (across == 1 && stored.step == width && held.step == width) {
      move({stored.first, 1}, {held.first, 1}, count * width);
    } else if (width < 8 && width <= count) {
      for (int64 s = 0; s < width; ++s) {
        move({stored.first + s * across, stored.step}, {held.first + s, held.step}, count);
      }
    } else {
      for (int64 k = 0; k < count; ++k) {
        move({stored.first + k * stored.step, across}, {held.first + k * held.step, 1}, width);
      }
    }
  }
}

template <typename Change>
void gather(const Operand& operand, Block block, double* values, int64 pitch, Change change) {
  with_elements(operand.array, [&](const auto* elements) {
    traverse(operand, block, pitch, [=](Steps stored, Steps held, int64 count) {
      copy(elements, stored, values, held, count, [=](auto x) { return change(widened(x)); });
    });
  });
}

template <typename Change>
void scatter(const Operand& operand, Block block, const double* values, int64 pitch,
             Change change) {
  with_elements(operand.array, [&](auto* elements) {
    using Element = std::remove_pointer_t<decltype(elements)>;
    traverse(operand, block, pitch, [=](Steps stored, Steps held, int64 count) {
      copy(values, held, elements, stored, count,
           [=](double x) { return narrowed<Element>(change(x)); });
    });
  });
}

constexpr auto unchanged = [](double x) { return x; };

}  // namespace

Source::Source(const Operand& operand, Span rows, std::optional<double> na_value)
    : operand_(operand),
      rows_(rows),
      na_value_(na_value),
      is_plain_(operand.is_regular() && operand.array.type == Type::f64 && !na_value) {}

void Source::read(Block block, double* values, int64 pitch) const {
  const Span rows = within(rows_, block.rows);
  std::fill(values, values + (rows.begin - block.rows.begin) * pitch, 0.0);
  values += (rows.begin - block.rows.begin) * pitch;
  if (na_value_) {
    gather(operand_, {block.series, rows}, values, pitch,
           [stand_in = *na_value_](double x) { return is_nan(x) ? stand_in : x; });
  } else {
    gather(operand_, {block.series, rows}, values, pitch, unchanged);
  }
  values += size_of(rows) * pitch;
  std::fill(values, values + (block.rows.end - rows.end) * pitch, 0.0);
}

double Source::at(int64 series, int64 row) const {
  const int64 address = address_of(&operand_.layout, operand_.map, series, row);
  double value = 0;
  with_elements(operand_.array, [&](const auto* elements) { value = widened(elements[address]); });
  return is_nan(value) ? na_value_.value_or(value) : value;
}

const double* Source::in_place(Block block, int64 spare) const {
  const Layout& layout = operand_.layout;
  const int64 width = size_of(block.series);
  if (!is_plain_ || (width > 1 && layout.series_stride != 1)) return nullptr;
  if (block.rows.begin < rows_.begin || block.rows.end > rows_.end) return nullptr;
  const int64 first =
      layout.offset + block.series.begin * layout.series_stride + block.rows.begin * stride();
  const int64 end = first + (size_of(block.rows) - 1) * stride() + width + spare;
  return end <= operand_.array.length ? static_cast<double*>(operand_.array.host) + first : nullptr;
}

const double* Source::packed(Block block, double* room, int64 spare) const {
  const int64 width = size_of(block.series);
  if (const double* values = stride() == width ? in_place(block, spare) : nullptr) return values;
  read(block, room, width);
  std::fill_n(room + block.size(), spare, 0.0);
  return room;
}

Sink::Sink(const Job& job)
    : operand_(job.result), positions_(job.statistic->result == A_POSITION ? &job : nullptr) {}

void Sink::write(Block block, const double* values, int64 pitch) const {
  if (positions_ == nullptr) return scatter(operand_, block, values, pitch, unchanged);
  const int64 period = positions_->segments.partition().period;
  const int* order = positions_->x.map;
  const auto rows = static_cast<double>(positions_->all_rows().end);
  scatter(operand_, block, values, pitch, [=](double row) {
    // A window that sticks out may name a row that does not exist, until it is mended.
    if (!(row >= 0 && row < rows)) return real_na();
    return static_cast<double>(position_of(static_cast<int64>(row), period, order));
  });
}

void Sink::write_na(Block block) const {
  with_elements(operand_.array, [&](auto* elements) {
    const auto na = narrowed<std::remove_pointer_t<decltype(elements)>>(real_na());
    traverse(operand_, block, size_of(block.series), [=](Steps stored, Steps, int64 count) {
      for (int64 i = 0; i < count; ++i) elements[stored.first + i * stored.step] = na;
    });
  });
}

double* Sink::in_place(int64 series, Span rows) const {
  const Layout& layout = operand_.layout;
  if (operand_.array.type != Type::f64 || positions_ != nullptr) return nullptr;
  if (operand_.map != nullptr || layout.stride[0] != 1 || layout.every != 1) return nullptr;
  const int64 first = address_of(&layout, nullptr, series, rows.begin);
  const int64 last = address_of(&layout, nullptr, series, rows.end - 1);
  const bool unbroken = first >= 0 && last - first == size_of(rows) - 1;
  return unbroken ? static_cast<double*>(operand_.array.host) + first : nullptr;
}

void convert_here(const Array& from, const Array& to) {
  if (from.type == to.type) {
    std::memcpy(to.host, from.host, from.bytes());
    return;
  }
  const Operand input = in_storage_order(from);
  const Operand output = in_storage_order(to);
  const Source source(input, {0, from.length}, std::nullopt);
  std::array<double, 1024> room;
  for (Span rest{0, from.length}; size_of(rest) > 0; rest.begin += room.size()) {
    const Block block{{0, 1}, nth_run(rest, room.size(), 0)};
    Sink(output).write(block, source.packed(block, room.data()), 1);
  }
}

void convert(const Array& from, const Array& to) {
  for_each_run(from.length, [&](Span run) { convert_here(from.part(run), to.part(run)); });
}

}  // namespace gust
