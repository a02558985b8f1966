#include "gpu/device.h"

#include "core/parallel.h"

namespace gust::gpu {

Program& Program::define(std::string_view name, std::string_view value) {
  definitions.append("#define ").append(name).append(" ").append(value).append("\n");
  return *this;
}

Device::Device(std::string backend, DeviceInfo info)
    : backend_(std::move(backend)), info_(std::move(info)) {}

int64 Device::threads() const {
  return lesser(256, int64{1} << (bits_for(info_.most_threads + 1) - 1));
}

void Device::transfer(int64 items, int64 item_bytes,
                      const std::function<void(Channel, Span)>& move) {
  const int64 run = channel_bytes / item_bytes;
  const int64 runs = divide_up(items, run);
  const int64 threads = lesser(lesser(runs, 16), threads_for(items * item_bytes / 8));
  while (static_cast<int64>(channels_.size()) < threads) channels_.push_back(open_channel());
  // Channels have queues of their own, and the buffer may still be in use.
  wait();
  in_parallel(runs, threads, [&](Tasks& tasks) {
    while (const auto task = tasks.next()) {
      move(channels_[tasks.worker()], nth_run({0, items}, run, *task));
    }
  });
}

Buffer Device::upload(int64 items, int64 item_bytes, const Stage& fill) {
  Buffer buffer = allocate(items * item_bytes);
  transfer(items, item_bytes, [&](Channel channel, Span run) {
    fill(run, channel.pinned);
    copy_in(channel, buffer.handle(), {run.begin * item_bytes, run.end * item_bytes});
  });
  return buffer;
}

void Device::download(const Buffer& buffer, int64 items, int64 item_bytes, const Stage& take) {
  transfer(items, item_bytes, [&](Channel channel, Span run) {
    copy_out(channel, buffer.handle(), {run.begin * item_bytes, run.end * item_bytes});
    take(run, channel.pinned);
  });
}

Buffer Device::upload_bytes(const void* from, int64 bytes) {
  return upload(bytes, 1, [=](Span run, void* pinned) {
    std::memcpy(pinned, static_cast<const char*>(from) + run.begin, size_of(run));
  });
}

void Device::download_bytes(const Buffer& buffer, void* to, int64 bytes) {
  download(buffer, bytes, 1, [=](Span run, void* pinned) {
    std::memcpy(static_cast<char*>(to) + run.begin, pinned, size_of(run));
  });
}

void Device::launch(const Program& program, const char* kernel, int64 groups,
                    const std::vector<Argument>& arguments) {
  if (groups == 0) return;
  Program full = program;
  full.define("THREADS", program.threads).define("HAS_DOUBLE", has_double() ? 1 : 0);
  Module& module = modules_[{program.source, full.definitions}];
  if (module.handle == nullptr) module.handle = compile(full.definitions + program.source);
  void*& found = module.kernels[kernel];
  if (found == nullptr) found = kernel_in(module.handle, kernel);
  enqueue(found, groups, program.threads, arguments);
}

}  // namespace gust::gpu
