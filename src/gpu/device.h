#pragma once

// What CUDA and OpenCL have in common. Work is queued in order on R's thread; only transfers use
// other threads.

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/job.h"

namespace gust::linalg {
class Library;
}

namespace gust::gpu {

class Device;

struct DeviceInfo {
  std::string name;
  bool has_double, is_cpu;
  int64 memory, largest_buffer, most_threads, local_memory;
};

// The devices of a back end, or why there are none and what to do about it.
struct Survey {
  std::vector<DeviceInfo> devices;
  std::string reason;
};

// Memory on a device, returned to its pool on destruction. An empty one is a null pointer.
class Buffer {
 public:
  Buffer() = default;
  Buffer(Device& device, void* handle, int64 capacity)
      : device_(&device), handle_(handle), capacity_(capacity) {}
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept;
  ~Buffer();

  Device& device() const { return *device_; }
  void* const& handle() const { return handle_; }

 private:
  Device* device_ = nullptr;
  void* handle_ = nullptr;
  int64 capacity_ = 0;
};

// A file of gpu/kernels, with the definitions that specialise it.
struct Program {
  const char* source;
  int64 threads;
  std::string definitions{};

  Program& define(std::string_view name, std::string_view value);
  Program& define(std::string_view name, int64 value) {
    return define(name, std::to_string(value));
  }
};

struct Argument {
  template <typename Plain>
  Argument(const Plain& plain) : address(&plain), bytes(sizeof plain) {  // NOLINT(*-explicit-*)
    static_assert(std::is_trivially_copyable_v<Plain> && sizeof(Plain) % sizeof(int64) == 0);
  }
  Argument(const Buffer& buffer)  // NOLINT(*-explicit-*)
      : address(&buffer.handle()), bytes(sizeof(void*)) {}

  const void* address;
  size_t bytes;
};

class Device {
 public:
  Device(std::string backend, DeviceInfo info);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  const std::string& backend() const { return backend_; }
  const DeviceInfo& info() const { return info_; }
  virtual bool has_double() const { return info_.has_double; }

  // The size of a work-group: a power of two.
  int64 threads() const;

  // The memory gust may use, which the option gust.device_memory can lower, and how much it does.
  int64 capacity() const;
  int64 in_use() const { return in_use_; }
  Buffer allocate(int64 bytes);

  // `forget` empties a cache of buffers. It is called before an allocation is refused.
  static void add_cache(std::function<void()> forget) { caches_.push_back(std::move(forget)); }

  // Transfers pass through pinned memory in runs of items, which `fill` or `take` handle on several
  // threads while other runs are in flight.
  using Stage = std::function<void(Span items, void* pinned)>;
  Buffer upload(int64 items, int64 item_bytes, const Stage& fill);
  void download(const Buffer& buffer, int64 items, int64 item_bytes, const Stage& take);
  // The same for part of a buffer. Runs are counted from item `first`.
  void write(const Buffer& buffer, int64 first, int64 items, int64 item_bytes, const Stage& fill);
  void read(const Buffer& buffer, int64 first, int64 items, int64 item_bytes, const Stage& take);
  Buffer upload_bytes(const void* from, int64 bytes);
  void download_bytes(const Buffer& buffer, void* to, int64 bytes);

  template <typename T>
  Buffer upload(const T* from, int64 count) {
    return from != nullptr ? upload_bytes(from, count * static_cast<int64>(sizeof(T))) : Buffer();
  }

  template <typename T>
  std::vector<T> download(const Buffer& buffer, int64 count) {
    std::vector<T> values(count);
    download_bytes(buffer, values.data(), count * static_cast<int64>(sizeof(T)));
    return values;
  }

  void launch(const Program& program, const char* kernel, int64 groups,
              const std::vector<Argument>& arguments);
  virtual void wait() = 0;

  // Sorts 64-bit keys stably by their low bits, and 32-bit values with them. Fewer than 2^31.
  virtual void sort_pairs(Buffer& keys, Buffer& values, int64 count, int bits);
  // For 32-bit counts. `from` and `to` may be the same.
  virtual void exclusive_sum(const Buffer& from, const Buffer& to, int64 count);
  // The summary of a whole resident array, if the back end has a library for that.
  virtual std::optional<Buffer> summarise_all(const Job& /*job*/) { return std::nullopt; }
  // The library for matrix algebra, ready to call, or null if there is none.
  virtual linalg::Library* linalg() = 0;

 protected:
  // Null if the device is full.
  virtual void* acquire(int64 bytes) = 0;
  virtual void release(void* handle) = 0;

  // A channel is pinned memory with a queue of its own. Its copies block until they are done.
  static constexpr int64 channel_bytes = 1 << 21;
  struct Channel {
    void* pinned;
    void* queue;
  };
  virtual Channel open_channel() = 0;
  virtual void copy_in(Channel channel, void* handle, Span bytes) = 0;
  virtual void copy_out(Channel channel, void* handle, Span bytes) = 0;

  virtual void* compile(const std::string& source) = 0;
  virtual void* kernel_in(void* module, const char* name) = 0;
  virtual void enqueue(void* kernel, int64 groups, int64 threads,
                       const std::vector<Argument>& arguments) = 0;

 private:
  friend class Buffer;
  void recycle(void* handle, int64 capacity);
  void* reuse_or_acquire(int64 capacity);
  void release_idle();
  void transfer(int64 items, int64 item_bytes, const std::function<void(Channel, Span)>& move);

  struct Module {
    void* handle = nullptr;
    std::unordered_map<std::string, void*> kernels;
  };

  std::string backend_;
  DeviceInfo info_;
  std::multimap<int64, void*> idle_;
  int64 in_use_ = 0, idle_bytes_ = 0, after_collection_ = 0, after_full_collection_ = 0;
  std::chrono::steady_clock::time_point last_collection_;
  bool hurried_ = false;
  static inline std::vector<std::function<void()>> caches_;
  std::vector<Channel> channels_;
  std::map<std::pair<const char*, std::string>, Module> modules_;
};

}  // namespace gust::gpu
