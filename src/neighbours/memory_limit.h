#pragma once

namespace gust::neighbours {

// Fails, with the size, if this many bytes cannot fit in the memory that the process may use. The
// system would grant them, and end the process when they were touched.
void check_memory(double bytes, const char* what);

}  // namespace gust::neighbours
