#pragma once

// The text of gp/kernels, which the build embeds.

namespace gust::gpu::sources {
extern const char gp_copy[], gp_passes[];
}
