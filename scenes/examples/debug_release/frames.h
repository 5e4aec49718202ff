// A branching tracer without recursion. Each pixel keeps a stack of frames in global memory, and a launch
// takes only a few steps, so that a display's watchdog never fires. The balls are half-silvered here: a ray
// that meets one is both reflected and let straight through.
#pragma once

#include "../common/picture.h"

constexpr int max_depth = 5;
constexpr int steps_per_launch = 16;
constexpr float least_weight = 0.05f; ///< a fainter branch is not traced

struct Frame {
    Ray ray;
    raystack::RayKind kind;
    float weight;
    int branches_done;
    bool started; ///< whether `hit` has been looked for
    Hit hit;
};
RS_FIELDS(Frame, ray, weight, branches_done, started, hit);

struct Job {
    raystack::Array<Frame, max_depth> frames; // was Frame frames[max_depth]
    int depth;                                ///< of the frame in hand; -1 once the pixel is done
    float3 colour;
};

using FramePointer = raystack::Pointer<Frame>; // was Frame*

/// Takes one step in a frame, and gives the next: its child, itself, or its parent. Each example has its own.
__device__ FramePointer step(Job& job, FramePointer frame);

/// Looks for the frame's hit, and adds the light found there. False for a miss.
__device__ inline bool start(Job& job, Frame& frame) {
    frame.started = true;
    const float t = intersect(frame.ray, frame.hit);
    RS_RAY(frame.ray.o, frame.ray.d, t, frame.kind);
    const bool found = t != INFINITY;
    if (!found) job.colour = add_scaled(job.colour, frame.weight, sky(frame.ray.d));
    if (found && frame.hit.thickness == 0)
        job.colour = add_scaled(job.colour, frame.weight, matte(frame.hit));
    return found;
}

/// Gives the child's frame, or the same one where there is no room.
__device__ inline FramePointer call(Job& job, FramePointer frame, Ray ray, raystack::RayKind kind,
                                    float weight) {
    const FramePointer child = frame + 1;
    if (child == job.frames + max_depth) return frame;
    child->ray = ray;
    child->kind = kind;
    child->weight = weight;
    child->branches_done = 0;
    raystack::unset(child->hit); // what is there belongs to an earlier ray
    return child;
}

__device__ inline FramePointer reflect(Job& job, FramePointer frame) {
    const float weight = frame->weight * frame->hit.reflectance;
    if (!(weight >= least_weight)) return frame;
    return call(job, frame, reflected(frame->ray, frame->hit), raystack::RayKind::Reflect, weight);
}

__device__ inline FramePointer transmit(Job& job, FramePointer frame, float weight) {
    const Ray onward = {add_scaled(frame->hit.point, frame->hit.thickness, frame->ray.d), frame->ray.d};
    return call(job, frame, onward, raystack::RayKind::Refract, weight);
}

__device__ inline FramePointer leave(FramePointer frame) {
    frame->started = false;
    return frame - 1;
}

static __global__ void begin(Job* jobs) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    Job& job = jobs[y * width + x];
    for (Frame& frame : job.frames) frame.started = false;
    job.frames[0] = {camera_ray(x, y), raystack::RayKind::Camera, 1};
    job.depth = 0;
    job.colour = {0, 0, 0};
}

static __global__ void resume(Job* jobs, uchar3* picture, int* unfinished) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    Job& job = jobs[y * width + x];
    if (job.depth < 0) return;
    RS_PIXEL(x, y);
    FramePointer frame = job.frames + job.depth;
    for (int steps = 0; steps < steps_per_launch && job.depth >= 0; ++steps) {
        frame = step(job, frame);
        job.depth = int(frame - job.frames);
    }
    if (job.depth >= 0) atomicAdd(unfinished, 1);
    picture[y * width + x] = to_bytes(job.colour);
}

inline int render() {
    const dim3 grid(width / 8, height / 8), block(8, 8);
    uchar3* picture = new_picture();
    Job* jobs = nullptr;
    int* counter = nullptr;
    cudaMalloc(&jobs, width * height * sizeof(Job));
    cudaMalloc(&counter, sizeof(int));
    RS_LAUNCH(begin, grid, block, jobs);
    for (int unfinished = 1; unfinished > 0;) {
        cudaMemset(counter, 0, sizeof(int));
        RS_LAUNCH(resume, grid, block, jobs, picture, counter);
        if (cudaMemcpy(&unfinished, counter, sizeof(int), cudaMemcpyDeviceToHost) != cudaSuccess) break;
    }
    cudaFree(counter);
    cudaFree(jobs);
    return finish(picture);
}
