#pragma once

#include <memory>
#include <new>
#include <type_traits>

#include "core/dialect.h"

namespace gust {

// Faulting in small pages costs more than most statistics do.
void prefer_huge_pages(void* memory, int64 bytes);

// The same for memory that will all be written. If it is too small for huge pages, its small ones
// are faulted in at once.
void prepare_pages(void* memory, int64 bytes);

// Uninitialised room for plain values, aligned for vectors. It grows, forgetting its contents.
template <typename T>
class Scratch {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Scratch() = default;
  explicit Scratch(int64 count) { room_for(count); }

  T* room_for(int64 count) {
    if (count > capacity_) {
      const int64 bytes = count * static_cast<int64>(sizeof(T));
      size_t space = bytes + alignment;
      memory_.reset(new char[space]);
      void* start = memory_.get();
      data_ = static_cast<T*>(std::align(alignment, bytes, start, space));
      capacity_ = count;
      prefer_huge_pages(data_, bytes);
    }
    return data_;
  }

  T* data() const { return data_; }
  T& operator[](int64 i) const { return data_[i]; }

 private:
  static constexpr size_t alignment = 64;
  std::unique_ptr<char[]> memory_;
  T* data_ = nullptr;
  int64 capacity_ = -1;
};

}  // namespace gust
