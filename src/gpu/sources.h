#pragma once

// The text of each .cl file in gpu/kernels, with its includes expanded by tools/embed-kernels.R.

namespace gust::gpu::sources {

extern const char census[], fold[], pyramid[], quantile[], scan[], slide[], sort[], sweep[],
    weigh[];

}
