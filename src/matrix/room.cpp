#include "matrix/room.h"

#include "core/access.h"
#include "matrix/parts.h"

namespace gust::matrix {

Room::Room(gpu::Device* device, Type type, int64 length) : array{type, length} {
  if (device == nullptr) {
    array.host = on_host_.room_for(array.bytes());
  } else {
    buffer_ = std::make_unique<gpu::Buffer>(device->allocate(array.bytes()));
    array.buffer = buffer_.get();
  }
}

Room::Room(gpu::Device* device, Type type, const Array& from) : array(from) {
  if (device_of(from) == device && from.type == type) return;
  *this = Room(device, type, from.length);
  if (device_of(from) == device) {
    copy(from, array);
    return;
  }
  device->write(*buffer_, 0, from.length, bytes_of(type), [&](Span some, void* pinned) {
    convert_here(from.part(some), {type, size_of(some), pinned});
  });
}

std::vector<double> doubles_in(const Array& array) {
  std::vector<double> values(array.length);
  const Array to{Type::f64, array.length, values.data()};
  if (array.buffer == nullptr) {
    convert(array, to);
  } else {
    device_of(array)->download(*array.buffer, array.length, bytes_of(array.type),
                               [&](Span some, void* pinned) {
                                 convert_here({array.type, size_of(some), pinned}, to.part(some));
                               });
  }
  return values;
}

const gpu::Buffer& buffer_or_null(const Array& array) {
  static const gpu::Buffer null;
  return array.buffer != nullptr ? *array.buffer : null;
}

int64 bits_as(Type type, double value) {
  if (type == Type::f64) return same_bits<int64>(value);
  if (type == Type::i64) return is_nan(value) ? INT64_MIN : static_cast<int64>(value);
  return type == Type::f32 ? same_bits<int>(to_f32(value)) : to_i32(value);
}

}  // namespace gust::matrix
