// A BVH in a device's memory. A GPU thread walks a binary tree, and a CPU tests eight boxes or triangles at
// once. In both, a negative child is a leaf: the complement of the index of an instance, or of its triangles.
#pragma once

#include <raystack/kernel/resident.h>
#include <raystack/math/vector.h>

namespace raystack::kernel {

enum class BvhLayout { Binary, Wide };

/// Holds both children's boxes.
struct BvhNode {
    Vec4 x, y, z; ///< on each axis: first child's low and high, second child's low and high
    alignas(16) int children[2];
};

/// In the order of a binary tree's leaves.
struct LeafTriangle {
    alignas(16) Vec3 a;
    U32 primitive;
    Vec3 b;
    U32 ends_leaf;
    Vec3 c;
    int object; ///< of a baked triangle; 0 in a mesh's own tree
};

constexpr int lane_count = 8;

/// A spare lane has an empty box.
struct alignas(32) WideNode {
    float slabs[3][2][lane_count]; ///< by axis, then low and high
    int children[lane_count];
};

/// A whole leaf. A spare lane has no area.
struct alignas(32) WideLeaf {
    float corners[3][3][lane_count]; ///< by axis, then corner
    U32 primitives[lane_count];
    int objects[lane_count]; ///< as in LeafTriangle
};

/// No tree is deeper, which bounds the traversal stack.
constexpr int bvh_depth_limit = 48;

struct BvhView {
    /// The root of a tree of nothing. It is beyond any leaf.
    static constexpr int none = -0x7fffffff - 1;

    Vec4 bounds; ///< a cube around everything: centre and half side
    union {
        Resident<BvhNode> nodes;
        const WideNode* wide_nodes;
    };
    union {
        Resident<LeafTriangle> triangles;
        const WideLeaf* wide_leaves;
    };
    int root;
};

} // namespace raystack::kernel
