// The words in which kernels are written, for OpenCL C and for CUDA. The host defines THREADS and
// HAS_DOUBLE.

#ifdef __OPENCL_VERSION__

#pragma OPENCL FP_CONTRACT OFF
#if HAS_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#else
#define double this_device_has_no_double
#endif

typedef long int64;
typedef ulong uint64;
#define KERNEL __kernel __attribute__((reqd_work_group_size(THREADS, 1, 1)))
#define FN static inline __attribute__((always_inline))
#define GLOBAL __global
#define LOCAL __local
#define IN_LOCAL __local
#define THREAD ((int)get_local_id(0))
#define GROUP ((int64)get_group_id(0))
#define GROUPS ((int64)get_num_groups(0))
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#define ATOMIC_ADD atomic_add
#define PREFETCH(address) prefetch(address, 1)
#define DOUBLE_BITS as_long
#define BITS_DOUBLE as_double
#define FLOAT_BITS as_int
#define BITS_FLOAT as_float

#else

typedef long long int64;
typedef unsigned long long uint64;
#define KERNEL extern "C" __global__ __launch_bounds__(THREADS)
#define FN static __device__ __forceinline__
#define GLOBAL
#define LOCAL __shared__
#define IN_LOCAL
#define THREAD ((int)threadIdx.x)
#define GROUP ((int64)blockIdx.x)
#define GROUPS ((int64)gridDim.x)
#define BARRIER __syncthreads()
#define ATOMIC_ADD atomicAdd
#define PREFETCH(address) asm volatile("prefetch.global.L2 [%0];" ::"l"(address))
#define DOUBLE_BITS __double_as_longlong
#define BITS_DOUBLE __longlong_as_double
#define FLOAT_BITS __float_as_int
#define BITS_FLOAT __int_as_float

#endif

typedef unsigned int uint32;
#define LARGE_FN FN
#define UNROLL _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define INDEX (GROUP * THREADS + THREAD)
#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)
