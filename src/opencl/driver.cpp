#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#define CL_SILENCE_DEPRECATION
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

#include "core/error.h"
#include "core/host.h"
#include "gpu/drivers.h"
#include "linalg/vendors.h"

namespace gust::opencl {
namespace {

bool is_exhaustion(cl_int status) {
  return status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES ||
         status == CL_OUT_OF_HOST_MEMORY;
}

void check(cl_int status, const char* doing) {
  if (status == CL_SUCCESS) return;
  fail("OpenCL failed while ", doing, ": ", is_exhaustion(status) ? "it ran out of memory, " : "",
       "error ", status, ".");
}

// Calls a function whose last parameter receives its status.
template <typename Function, typename... Arguments>
auto create(const char* doing, Function function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  auto* const made = function(arguments..., &status);
  check(status, doing);
  return made;
}

// Calls query(bytes, where, &bytes) for a text.
template <typename Query>
std::string text_from(Query query) {
  size_t bytes = 0;
  query(0, nullptr, &bytes);
  std::vector<char> characters(bytes + 1);
  query(bytes, characters.data(), nullptr);
  return characters.data();
}

// Zero where a driver does not know the property.
template <typename T>
int64 property(cl_device_id device, cl_device_info name) {
  T value{};
  clGetDeviceInfo(device, name, sizeof value, &value, nullptr);
  return static_cast<int64>(value);
}

std::vector<cl_device_id> all_devices() {
  constexpr cl_uint most = 64;
  cl_platform_id platforms[most];
  cl_uint platform_count = 0;
  if (clGetPlatformIDs(most, platforms, &platform_count) != CL_SUCCESS) return {};
  std::vector<cl_device_id> all;
  for (int64 k = 0; k < lesser(platform_count, most); ++k) {
    cl_device_id devices[most];
    cl_uint count = 0;
    if (clGetDeviceIDs(platforms[k], CL_DEVICE_TYPE_ALL, most, devices, &count) == CL_SUCCESS) {
      all.insert(all.end(), devices, devices + lesser(count, most));
    }
  }
  return all;
}

// It lasts as long as the process, so it frees nothing.
class OpenclDevice : public gpu::Device {
 public:
  OpenclDevice(cl_device_id id, const gpu::DeviceInfo& info)
      : Device("opencl", info),
        id_(id),
        context_(create("starting", clCreateContext, nullptr, 1, &id_, nullptr, nullptr)),
        queue_(new_queue()) {}

  bool has_double() const override {
    return info().has_double && host.option("gust.opencl_double", 1) != 0;
  }

  void wait() override { check(clFinish(queue_), "running a kernel"); }

  linalg::Library* linalg() override { return linalg_.get(); }

 private:
  cl_command_queue new_queue() const {
    return create("creating a queue", clCreateCommandQueue, context_, id_, 0);
  }

  void* acquire(int64 bytes) override {
    cl_int status = CL_SUCCESS;
    cl_mem memory = clCreateBuffer(context_, CL_MEM_READ_WRITE, bytes, nullptr, &status);
    if (status == CL_SUCCESS) {
      // Drivers allocate at first use, when it is too late to collect garbage and try again.
      const cl_uint zero = 0;
      status = clEnqueueFillBuffer(queue_, memory, &zero, sizeof zero, 0, sizeof zero, 0, nullptr,
                                   nullptr);
      if (status == CL_SUCCESS) return memory;
      clReleaseMemObject(memory);
    }
    if (!is_exhaustion(status)) check(status, "allocating memory");
    return nullptr;
  }

  void release(void* handle) override { clReleaseMemObject(static_cast<cl_mem>(handle)); }

  Channel open_channel() override {
    cl_command_queue queue = new_queue();
    cl_mem memory = create("pinning memory", clCreateBuffer, context_,
                           CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, channel_bytes, nullptr);
    return {create("pinning memory", clEnqueueMapBuffer, queue, memory, CL_TRUE,
                   CL_MAP_READ | CL_MAP_WRITE, 0, channel_bytes, 0, nullptr, nullptr),
            queue};
  }

  // A blocking write may return before other queues can see it.
  void copy_in(Channel channel, void* handle, Span bytes) override {
    auto* const queue = static_cast<cl_command_queue>(channel.queue);
    check(clEnqueueWriteBuffer(queue, static_cast<cl_mem>(handle), CL_FALSE, bytes.begin,
                               size_of(bytes), channel.pinned, 0, nullptr, nullptr),
          "copying");
    check(clFinish(queue), "copying");
  }

  void copy_out(Channel channel, void* handle, Span bytes) override {
    check(clEnqueueReadBuffer(static_cast<cl_command_queue>(channel.queue),
                              static_cast<cl_mem>(handle), CL_TRUE, bytes.begin, size_of(bytes),
                              channel.pinned, 0, nullptr, nullptr),
          "copying");
  }

  // Drivers keep their own caches of compiled programs.
  void* compile(const std::string& source) override {
    const char* characters = source.c_str();
    cl_program program =
        create("compiling", clCreateProgramWithSource, context_, 1, &characters, nullptr);
    const bool divides_exactly = (property<cl_device_fp_config>(id_, CL_DEVICE_SINGLE_FP_CONFIG) &
                                  CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    const char* options = divides_exactly ? "-w -cl-fp32-correctly-rounded-divide-sqrt" : "-w";
    if (clBuildProgram(program, 1, &id_, options, nullptr, nullptr) == CL_SUCCESS) return program;
    const std::string log = text_from([&](auto... where) {
      clGetProgramBuildInfo(program, id_, CL_PROGRAM_BUILD_LOG, where...);
    });
    clReleaseProgram(program);
    fail("The OpenCL driver could not compile a kernel for the ", info().name, ".\n", log);
  }

  void* kernel_in(void* module, const char* name) override {
    return create("loading a kernel", clCreateKernel, static_cast<cl_program>(module), name);
  }

  void enqueue(void* handle, int64 groups, int64 threads,
               const std::vector<gpu::Argument>& arguments) override {
    auto* const kernel = static_cast<cl_kernel>(handle);
    for (cl_uint k = 0; k < arguments.size(); ++k) {
      check(clSetKernelArg(kernel, k, arguments[k].bytes, arguments[k].address),
            "passing arguments");
    }
    const auto local = static_cast<size_t>(threads);
    const size_t global = local * groups;
    check(clEnqueueNDRangeKernel(queue_, kernel, 1, nullptr, &global, &local, 0, nullptr, nullptr),
          "launching a kernel");
    check(clFlush(queue_), "launching a kernel");
  }

  cl_device_id id_;
  cl_context context_;
  cl_command_queue queue_;
  std::unique_ptr<linalg::Library> linalg_ = clblast::open(*this, queue_);
};

}  // namespace

gpu::Survey survey() {
  gpu::Survey found;
  for (cl_device_id id : all_devices()) {
    found.devices.push_back(
        {text_from([&](auto... where) { clGetDeviceInfo(id, CL_DEVICE_NAME, where...); }),
         property<cl_device_fp_config>(id, CL_DEVICE_DOUBLE_FP_CONFIG) != 0,
         (property<cl_device_type>(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0,
         property<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE),
         property<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
         property<size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE),
         lesser(property<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE), 48 << 10)});
  }
  if (found.devices.empty()) {
    found.reason = "No OpenCL device was found. Install your GPU maker's OpenCL driver.";
  }
  return found;
}

std::unique_ptr<gpu::Device> open(int index, const gpu::DeviceInfo& info) {
  return std::make_unique<OpenclDevice>(all_devices().at(index), info);
}

}  // namespace gust::opencl
