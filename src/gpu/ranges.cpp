// Transfers of part of a buffer.

#include "gpu/device.h"

namespace gust::gpu {

void Device::read(const Buffer& buffer, int64 first, int64 items, int64 item_bytes,
                  const Stage& take) {
  transfer(items, item_bytes, [&](Channel channel, Span run) {
    const Span there = shifted(run, first);
    copy_out(channel, buffer.handle(), {there.begin * item_bytes, there.end * item_bytes});
    take(run, channel.pinned);
  });
}

void Device::write(const Buffer& buffer, int64 first, int64 items, int64 item_bytes,
                   const Stage& fill) {
  transfer(items, item_bytes, [&](Channel channel, Span run) {
    const Span there = shifted(run, first);
    fill(run, channel.pinned);
    copy_in(channel, buffer.handle(), {there.begin * item_bytes, there.end * item_bytes});
  });
}

}  // namespace gust::gpu
