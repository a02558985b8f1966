#pragma once

#include <cstdint>

#include "core/dialect.h"

namespace gust {

namespace gpu {
class Buffer;
}

enum class Type { f64, f32, i32, i64 };

inline int64 bytes_of(Type type) { return type == Type::f64 || type == Type::i64 ? 8 : 4; }

// A view of elements on the host or in a device's buffer. It owns nothing.
struct Array {
  Type type = Type::f64;
  int64 length = 0;
  void* host = nullptr;
  const gpu::Buffer* buffer = nullptr;

  int64 bytes() const { return length * bytes_of(type); }

  // Of a host array.
  Array part(Span elements) const {
    return {type, size_of(elements), static_cast<char*>(host) + elements.begin * bytes_of(type)};
  }
};

// Calls visit(pointer to the elements) for a host array.
template <typename Visit>
void with_elements(const Array& array, Visit visit) {
  switch (array.type) {
    case Type::f64:
      return visit(static_cast<double*>(array.host));
    case Type::f32:
      return visit(static_cast<float*>(array.host));
    case Type::i32:
      return visit(static_cast<int*>(array.host));
    case Type::i64:
      return visit(static_cast<int64*>(array.host));
  }
}

// An array read as series of rows.
struct Operand {
  Array array;
  Layout layout{};
  const int* map = nullptr;

  bool exists() const { return layout.axes > 0; }

  // Whether every row lies one stride after the last.
  bool is_regular() const {
    return layout.axes == 1 && map == nullptr && layout.kept == layout.extent[0];
  }
};

inline Layout regular_layout(int64 rows, int64 stride, int64 series_stride) {
  return {0, series_stride, 0, rows, 1, 1, {rows}, {stride}};
}

inline Operand in_storage_order(const Array& array) {
  return {array, regular_layout(array.length, 1, 1)};
}

// Some rows of some series.
struct Block {
  Span series, rows;

  int64 size() const { return size_of(series) * size_of(rows); }
};

}  // namespace gust
