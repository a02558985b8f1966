#include <cuda.h>
#include <dlfcn.h>

#include "cuda/compiler.h"
#include "cuda/library.h"
#include "cuda/status.h"
#include "gpu/drivers.h"
#include "linalg/vendors.h"

namespace gust::cuda {
namespace {

// Linking the driver would stop the package from loading on a machine without one.
template <typename Function, int call_site, typename... Arguments>
void call_driver(const char* name, Arguments... arguments) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  static auto* const function = reinterpret_cast<Function*>(dlsym(driver, name));
  if (function == nullptr) fail("The NVIDIA driver has no ", name, ".");
  const CUresult status = function(arguments...);
  if (status != CUDA_SUCCESS) {
    fail("CUDA failed in ", name, ": ", cudaGetErrorString(static_cast<cudaError_t>(status)), ".");
  }
}
#define DRIVER(function, ...) call_driver<decltype(function), __LINE__>(#function, __VA_ARGS__)

int architecture_of(int index) {
  int major = 0;
  int minor = 0;
  check(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, index), "starting");
  check(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, index), "starting");
  return 10 * major + minor;
}

// It lasts as long as the process, so it frees nothing.
class CudaDevice : public gpu::Device {
 public:
  CudaDevice(int index, const gpu::DeviceInfo& info)
      : Device("cuda", info),
        index_(index),
        stream_(new_stream()),
        has_library_(library::is_usable()) {
    if (!can_compile_for(architecture_of(index))) {
      fail("The CUDA Toolkit that gust was built with does not support the ", info.name,
           ". Reinstall gust with one that does, or use backend = \"opencl\".");
    }
  }

  void wait() override { check(cudaStreamSynchronize(stream()), "running a kernel"); }

  // A package built for another architecture still has the portable kernels.
  void sort_pairs(gpu::Buffer& keys, gpu::Buffer& values, int64 count, int bits) override {
    if (!has_library_) return Device::sort_pairs(keys, values, count, bits);
    library::sort_pairs(stream(), keys, values, count, bits);
  }

  void exclusive_sum(const gpu::Buffer& from, const gpu::Buffer& to, int64 count) override {
    if (!has_library_) return Device::exclusive_sum(from, to, count);
    library::exclusive_sum(stream(), from, to, count);
  }

  std::optional<gpu::Buffer> summarise_all(const Job& job) override {
    // CUB counts the batches of eight in an int.
    if (!has_library_ || job.size() > int64{1} << 33) return std::nullopt;
    return library::summarise_all(stream(), job);
  }

  linalg::Library* linalg() override {
    select();
    return linalg_.get();
  }

 private:
  // Other packages and other threads have their own idea of the current device.
  void select() const { check(cudaSetDevice(index_), "selecting the device"); }

  cudaStream_t stream() const {
    select();
    return stream_;
  }

  cudaStream_t new_stream() const {
    select();
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
    return stream;
  }

  void* acquire(int64 bytes) override {
    select();
    void* memory = nullptr;
    const cudaError_t status = cudaMalloc(&memory, bytes);
    if (status != cudaErrorMemoryAllocation) check(status, "allocating memory");
    cudaGetLastError();
    return status == cudaSuccess ? memory : nullptr;
  }

  void release(void* handle) override { cudaFree(handle); }

  Channel open_channel() override {
    Channel channel{nullptr, new_stream()};
    check(cudaMallocHost(&channel.pinned, channel_bytes), "pinning memory");
    return channel;
  }

  void copy(Channel channel, void* to, const void* from, int64 bytes, cudaMemcpyKind kind) const {
    select();
    auto* const queue = static_cast<cudaStream_t>(channel.queue);
    check(cudaMemcpyAsync(to, from, bytes, kind, queue), "copying");
    check(cudaStreamSynchronize(queue), "copying");
  }

  void copy_in(Channel channel, void* handle, Span bytes) override {
    copy(channel, static_cast<char*>(handle) + bytes.begin, channel.pinned, size_of(bytes),
         cudaMemcpyHostToDevice);
  }

  void copy_out(Channel channel, void* handle, Span bytes) override {
    copy(channel, channel.pinned, static_cast<char*>(handle) + bytes.begin, size_of(bytes),
         cudaMemcpyDeviceToHost);
  }

  void* compile(const std::string& source) override {
    const std::string cubin = cubin_for(source, architecture_of(index_));
    select();
    CUmodule module = nullptr;
    DRIVER(cuModuleLoadData, &module, cubin.data());
    return module;
  }

  void* kernel_in(void* module, const char* name) override {
    CUfunction kernel = nullptr;
    DRIVER(cuModuleGetFunction, &kernel, static_cast<CUmodule>(module), name);
    return kernel;
  }

  void enqueue(void* kernel, int64 groups, int64 threads,
               const std::vector<gpu::Argument>& arguments) override {
    std::vector<void*> addresses;
    addresses.reserve(arguments.size());
    for (const gpu::Argument& argument : arguments) {
      addresses.push_back(const_cast<void*>(argument.address));
    }
    DRIVER(cuLaunchKernel, static_cast<CUfunction>(kernel), static_cast<unsigned>(groups), 1U, 1U,
           static_cast<unsigned>(threads), 1U, 1U, 0U, stream(), addresses.data(), nullptr);
  }

  int index_;
  cudaStream_t stream_;
  bool has_library_;
  std::unique_ptr<linalg::Library> linalg_ = cublas::open(*this, stream_);
};

std::string reason_for(cudaError_t status) {
  int driver_version = 0;
  cudaDriverGetVersion(&driver_version);
  if (driver_version == 0 || status == cudaErrorStubLibrary) {
    return "No NVIDIA driver was found. Install one if this machine has an NVIDIA GPU.";
  }
  if (status == cudaErrorInsufficientDriver) {
    return "The NVIDIA driver is older than the CUDA Toolkit that gust was built with. Update the "
           "driver, or reinstall gust with an older toolkit.";
  }
  return text("CUDA found no device (", cudaGetErrorString(status),
              "). Check nvidia-smi and CUDA_VISIBLE_DEVICES.");
}

}  // namespace

gpu::Survey survey() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess || count == 0) return {{}, reason_for(status)};
  gpu::Survey found;
  for (int index = 0; index < count; ++index) {
    cudaDeviceProp device{};
    check(cudaGetDeviceProperties(&device, index), "listing devices");
    const auto memory = static_cast<int64>(device.totalGlobalMem);
    found.devices.push_back({device.name, true, false, memory, memory, device.maxThreadsPerBlock,
                             static_cast<int64>(device.sharedMemPerBlock)});
  }
  return found;
}

std::unique_ptr<gpu::Device> open(int index, const gpu::DeviceInfo& info) {
  return std::make_unique<CudaDevice>(index, info);
}

}  // namespace gust::cuda
