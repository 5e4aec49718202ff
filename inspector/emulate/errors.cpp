#include "errors.h"

#include <cuda_runtime_api.h>

#include <atomic>

namespace raystack::emulate {
namespace {

thread_local cudaError_t last = cudaSuccess;
std::atomic<cudaError_t> sticky = cudaSuccess;

struct ErrorText {
    const char* name;
    const char* description;
};

ErrorText text_of(cudaError_t error) {
#define RS_EMULATE_CASE(name, number, description)                                                           \
    case name: return {#name, description};
    switch (error) { RS_EMULATE_ERRORS(RS_EMULATE_CASE) }
#undef RS_EMULATE_CASE
    return {"unrecognized error code", "unrecognized error code"};
}

} // namespace

cudaError_t refuse(cudaError_t error) {
    return last = error;
}
cudaError_t sticky_error() {
    return sticky;
}
void set_sticky_error(cudaError_t error) {
    sticky = last = error;
}

} // namespace raystack::emulate

using namespace raystack::emulate;

cudaError_t cudaPeekAtLastError() {
    return sticky_error() != cudaSuccess ? sticky_error() : last;
}

cudaError_t cudaGetLastError() {
    const cudaError_t error = cudaPeekAtLastError();
    last = cudaSuccess;
    return error;
}

const char* cudaGetErrorName(cudaError_t error) {
    return text_of(error).name;
}
const char* cudaGetErrorString(cudaError_t error) {
    return text_of(error).description;
}
