#pragma once

#include <memory>

#include "core/memory.h"
#include "gpu/device.h"

namespace gust::matrix {

#include "math/places.h"

// Null for the host.
inline gpu::Device* device_of(const Array& array) {
  return array.buffer != nullptr ? &array.buffer->device() : nullptr;
}

// An array for the length of a call.
class Room {
 public:
  Room() = default;
  // Uninitialised.
  Room(gpu::Device* device, Type type, int64 length);
  // `from` on a device and in a type: the array itself if it is so already, or else a copy. It must
  // be on the host or on that device.
  Room(gpu::Device* device, Type type, const Array& from);

  Array array;

 private:
  std::unique_ptr<gpu::Buffer> buffer_;
  Scratch<char> on_host_;
};

// The elements of an array, wherever it is.
std::vector<double> doubles_in(const Array& array);

// A null pointer for an array that is not on a device.
const gpu::Buffer& buffer_or_null(const Array& array);

// Calls body(zero), where zero is an unsigned integer as wide as the type.
template <typename Body>
void with_width_of(Type type, const Body& body) {
  bytes_of(type) == 8 ? body(uint64{}) : body(uint32{});
}

// The bits of a number stored as a type.
int64 bits_as(Type type, double value);

inline Cycle cycle_of(int64 each, int64 length, int64 jump) {
  Cycle cycle{each, length, {}};
  cycle.jump = cursor_at(cycle, jump);
  return cycle;
}

}  // namespace gust::matrix

namespace gust::gpu::sources {
extern const char elementwise[], ordering[], selecting[], transposing[];
}
