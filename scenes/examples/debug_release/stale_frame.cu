// A branching tracer whose balls show whatever was left in memory, which need not be the same in a Debug and
// a Release build. No access is out of bounds, so memcheck is silent.
//
//     raystack probe stale_frame.cu --first-finding
//
// A miss returns early and leaves `started` set, so the next ray in that frame is never traced, and uses a
// hit that is not its own. -DFIXED clears the flag.
#include "frames.h"

__device__ FramePointer step(Job& job, FramePointer frame) {
    if (!frame->started && !start(job, *frame)) {
#if FIXED
        frame->started = false;
#endif
        return frame - 1;
    }
    RS_WATCH(frame->hit.reflectance); // finding: unset_read
    switch (frame->branches_done++) {
    case 0: return reflect(job, frame);
    case 1: {
        if (frame->hit.thickness == 0) return frame;
        const float transmitted = frame->weight * (1 - frame->hit.reflectance);
        return transmitted >= least_weight ? transmit(job, frame, transmitted) : frame;
    }
    default: return leave(frame);
    }
}

int main() {
    return render();
}
