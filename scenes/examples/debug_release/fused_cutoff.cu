// A branching tracer in which the big ball's reflection in the floor is brighter in Release than in Debug.
//
//     raystack probe fused_cutoff.cu --device cuda --against debug
//     raystack probe fused_cutoff.cu --device cpu --against debug --flag=-mfma --flag=-ffp-contract=fast
//
// The floor reflects 0.2, and the ball lets a quarter of that through: 0.05, the cut-off itself. One fused
// multiply-add gives just that, and a multiplication and a subtraction give one ULP less. -DFIXED has a form
// with nothing to fuse.
#include "frames.h"

__device__ FramePointer step(Job& job, FramePointer frame) {
    if (!frame->started && !start(job, *frame)) return leave(frame);
    switch (frame->branches_done++) {
    case 0: return reflect(job, frame);
    case 1: {
        if (frame->hit.thickness == 0) return frame;
#if FIXED
        const float transmitted = frame->weight * (1 - frame->hit.reflectance);
#else
        const float transmitted = frame->weight - frame->weight * frame->hit.reflectance;
#endif
        const bool worth_tracing = transmitted >= least_weight;
        RS_WATCH(transmitted);   // first difference
        RS_WATCH(worth_tracing); // first branch
        return worth_tracing ? transmit(job, frame, transmitted) : frame;
    }
    default: return leave(frame);
    }
}

int main() {
    return render();
}
