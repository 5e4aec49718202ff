#pragma once

#include <raystack/math/vector.h>
#include <raystack/probe/record.h>

namespace raystack {

struct Ray {
    Vec3 origin;
    Vec3 direction; ///< of unit length
    float t_max;    ///< hits count for 0 < t < t_max
    RayKind kind;
};

struct Hit {
    float t;      ///< infinite for a miss
    int object;   ///< -1 for a miss
    U32 triangle; ///< as the mesh numbers them; 0 on a sphere
    Vec3 local;   ///< the weights of the triangle's corners, or the point on the unit sphere

    RS_DEVICE explicit operator bool() const { return object >= 0; }
};

} // namespace raystack
