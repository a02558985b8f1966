// A device's memory. Buffers are kept for reuse, and R's collector, which cannot see them, is
// prompted as they pile up.

#include <utility>

#include "core/error.h"
#include "core/host.h"
#include "gpu/device.h"

namespace gust::gpu {
namespace {

// Sixteen sizes to a doubling make most requests match an idle buffer.
int64 size_class(int64 bytes) {
  return round_up(greater(bytes, 1), int64{1} << greater(bits_for(bytes) - 5, 9));
}

}  // namespace

Buffer& Buffer::operator=(Buffer&& other) noexcept {
  std::swap(device_, other.device_);
  std::swap(handle_, other.handle_);
  std::swap(capacity_, other.capacity_);
  return *this;
}

Buffer::~Buffer() {
  if (handle_ != nullptr) device_->recycle(handle_, capacity_);
}

// This makes no call to the driver, so it is safe in a finaliser of a forked child.
void Device::recycle(void* handle, int64 capacity) {
  in_use_ -= capacity;
  idle_bytes_ += capacity;
  idle_.emplace(capacity, handle);
  after_collection_ = lesser(after_collection_, in_use_);
  after_full_collection_ = lesser(after_full_collection_, in_use_);
}

int64 Device::capacity() const {
  const auto memory = static_cast<double>(info_.memory);
  return static_cast<int64>(std::fmin(host.option("gust.device_memory", memory), memory));
}

void Device::release_idle() {
  wait();
  for (const auto& [capacity, handle] : idle_) release(handle);
  idle_.clear();
  idle_bytes_ = 0;
}

void* Device::reuse_or_acquire(int64 size) {
  const int64 limit = capacity();
  if (in_use_ + size > limit) return nullptr;
  if (const auto found = idle_.find(size); found != idle_.end()) {
    idle_bytes_ -= size;
    return idle_.extract(found).mapped();
  }
  if (in_use_ + idle_bytes_ + size > limit || idle_bytes_ > limit / 4) release_idle();
  if (void* handle = acquire(size)) return handle;
  release_idle();
  return acquire(size);
}

Buffer Device::allocate(int64 bytes) {
  if (bytes > info_.largest_buffer) {
    fail("The ", backend_, " device cannot hold ", megabytes(bytes),
         " in one buffer: its limit is ", megabytes(info_.largest_buffer),
         ". Use smaller arrays or backend = \"cpu\".");
  }
  const int64 size = lesser(size_class(bytes), info_.largest_buffer);
  const auto collect = [&](bool full) {
    host.collect_garbage(full);
    after_collection_ = in_use_;
    if (full) after_full_collection_ = in_use_;
  };

  // Temporaries die young, so a quick collection finds most of them.
  const int64 allowance = capacity() / (info_.is_cpu ? 16 : hurried_ ? 2 : 5);
  if (in_use_ > after_collection_ + allowance) {
    // Where collecting would take over a twentieth of the time, more garbage may gather.
    const auto start = std::chrono::steady_clock::now();
    collect(false);
    const auto end = std::chrono::steady_clock::now();
    hurried_ = (end - start) * (hurried_ ? 60 : 20) > end - std::exchange(last_collection_, end);
    if (in_use_ > after_full_collection_ + capacity() / (info_.is_cpu ? 8 : 3)) collect(true);
  }
  void* handle = reuse_or_acquire(size);
  for (const bool full : {false, true}) {
    if (handle != nullptr) break;
    if (full)
      for (const auto& forget : caches_) forget();
    collect(full);
    handle = reuse_or_acquire(size);
  }
  if (handle == nullptr) {
    fail("The ", backend_, " device is out of memory: ", megabytes(bytes),
         " more is needed, and gust holds ", megabytes(in_use_), " of ", megabytes(capacity()),
         ". Remove some device arrays, or use backend = \"cpu\".");
  }
  in_use_ += size;
  return {*this, handle, size};
}

}  // namespace gust::gpu
