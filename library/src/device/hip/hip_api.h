// HIP and hipRTC on either platform. On NVIDIA, each name that the project uses stands for its CUDA twin.
#pragma once

#if defined(WAVEFFT_GPU_AMD)

#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

#elif defined(WAVEFFT_GPU_NVIDIA)

#include <cuda_runtime.h>
#include <nvrtc.h>

#define hipError_t cudaError_t
#define hipSuccess cudaSuccess
#define hipErrorNoDevice cudaErrorNoDevice
#define hipErrorNotReady cudaErrorNotReady
#define hipGetErrorString cudaGetErrorString
#define hipGetLastError cudaGetLastError

#define hipGetDevice cudaGetDevice
#define hipSetDevice cudaSetDevice
#define hipGetDeviceCount cudaGetDeviceCount
#define hipGetDeviceProperties cudaGetDeviceProperties
#define hipDeviceSynchronize cudaDeviceSynchronize
#define hipDeviceCanAccessPeer cudaDeviceCanAccessPeer
#define hipDeviceEnablePeerAccess cudaDeviceEnablePeerAccess
#define hipDeviceReset cudaDeviceReset

#define hipMalloc cudaMalloc
#define hipMallocManaged cudaMallocManaged
#define hipFree cudaFree
#define hipMemGetInfo cudaMemGetInfo
#define hipMemcpy cudaMemcpy
#define hipMemcpyAsync cudaMemcpyAsync
#define hipMemcpyPeerAsync cudaMemcpyPeerAsync
#define hipMemcpyDefault cudaMemcpyDefault
#define hipMemcpyHostToDevice cudaMemcpyHostToDevice
#define hipMemcpyDeviceToHost cudaMemcpyDeviceToHost
#define hipMemcpyFromSymbol cudaMemcpyFromSymbol
#define hipMemset cudaMemset
#define hipMemsetAsync cudaMemsetAsync

#define hipStream_t cudaStream_t
#define hipStreamNonBlocking cudaStreamNonBlocking
#define hipStreamPerThread cudaStreamPerThread
#define hipStreamCreate cudaStreamCreate
#define hipStreamCreateWithFlags cudaStreamCreateWithFlags
#define hipStreamDestroy cudaStreamDestroy
#define hipStreamSynchronize cudaStreamSynchronize
#define hipStreamWaitEvent cudaStreamWaitEvent

#define hipEvent_t cudaEvent_t
#define hipEventCreate cudaEventCreate
#define hipEventCreateWithFlags cudaEventCreateWithFlags
#define hipEventDefault cudaEventDefault
#define hipEventDisableTiming cudaEventDisableTiming
#define hipEventQuery cudaEventQuery
#define hipEventDestroy cudaEventDestroy
#define hipEventRecord cudaEventRecord
#define hipEventSynchronize cudaEventSynchronize
#define hipEventElapsedTime cudaEventElapsedTime

#define hipStreamBeginCapture cudaStreamBeginCapture
#define hipStreamEndCapture cudaStreamEndCapture
#define hipStreamGetCaptureInfo cudaStreamGetCaptureInfo
#define hipStreamCaptureStatus cudaStreamCaptureStatus
#define hipStreamCaptureStatusNone cudaStreamCaptureStatusNone
#define hipStreamCaptureMode cudaStreamCaptureMode
#define hipStreamCaptureModeGlobal cudaStreamCaptureModeGlobal
#define hipStreamCaptureModeRelaxed cudaStreamCaptureModeRelaxed
#define hipThreadExchangeStreamCaptureMode cudaThreadExchangeStreamCaptureMode
#define hipGraph_t cudaGraph_t
#define hipGraphExec_t cudaGraphExec_t
#define hipGraphNode_t cudaGraphNode_t
#define hipGraphCreate cudaGraphCreate
#define hipGraphAddChildGraphNode cudaGraphAddChildGraphNode
#define hipGraphInstantiateWithFlags cudaGraphInstantiateWithFlags
#define hipGraphLaunch cudaGraphLaunch
#define hipGraphDestroy cudaGraphDestroy
#define hipGraphExecDestroy cudaGraphExecDestroy
#define hipUserObject_t cudaUserObject_t
#define hipUserObjectCreate cudaUserObjectCreate
#define hipUserObjectRelease cudaUserObjectRelease
#define hipUserObjectNoDestructorSync cudaUserObjectNoDestructorSync
#define hipGraphRetainUserObject cudaGraphRetainUserObject
#define hipGraphUserObjectMove cudaGraphUserObjectMove

#define hiprtcResult nvrtcResult
#define hiprtcProgram nvrtcProgram
#define hiprtcVersion nvrtcVersion
#define hiprtcCreateProgram nvrtcCreateProgram
#define hiprtcDestroyProgram nvrtcDestroyProgram
#define hiprtcAddNameExpression nvrtcAddNameExpression
#define hiprtcCompileProgram nvrtcCompileProgram
#define hiprtcGetLoweredName nvrtcGetLoweredName
#define hiprtcGetProgramLog nvrtcGetProgramLog
#define hiprtcGetProgramLogSize nvrtcGetProgramLogSize
#define hiprtcGetErrorString nvrtcGetErrorString

// The twins that are not named alike.
#define HIPRTC_SUCCESS NVRTC_SUCCESS
#define hiprtcGetCode nvrtcGetCUBIN
#define hiprtcGetCodeSize nvrtcGetCUBINSize
#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define hipDeviceProp_t cudaDeviceProp
#define hipStreamGetCaptureInfo_v2 cudaStreamGetCaptureInfo
#define hipHostMalloc cudaMallocHost
#define hipHostFree cudaFreeHost

// Modules are the CUDA runtime's libraries. Unlike the driver's modules, they need no link to the driver and
// no context on the calling thread.
#define hipModule_t cudaLibrary_t
#define hipFunction_t cudaKernel_t
#define hipModuleGetFunction cudaLibraryGetKernel

inline cudaError_t hipModuleLoadData(cudaLibrary_t* module, const void* code) {
  return cudaLibraryLoadData(module, code, nullptr, nullptr, 0, nullptr, nullptr, 0);
}

enum hipFunction_attribute { HIP_FUNC_ATTRIBUTE_NUM_REGS, HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES };

inline cudaError_t hipFuncGetAttribute(int* value, hipFunction_attribute which, cudaKernel_t function) {
  cudaFuncAttributes all{};
  const cudaError_t result = cudaFuncGetAttributes(&all, static_cast<const void*>(function));
  *value = which == HIP_FUNC_ATTRIBUTE_NUM_REGS ? all.numRegs : static_cast<int>(all.localSizeBytes);
  return result;
}

#else
#error "This build has no GPU platform"
#endif
