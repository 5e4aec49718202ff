// A scene as a kernel sees it: flat arrays, with pointers into the memory of the device that runs it.
// Integrators reach it through Context; its layout is not part of the stable interface.
#pragma once

#include <raystack/math/matrix.h>

namespace raystack::kernel {

/// A pointer into a GPU's global memory. Saying so spares each load the test for other address spaces.
template <class T>
class Resident {
public:
    Resident() = default;
    RS_DEVICE Resident(const T* address) : address_(address) {}

    RS_DEVICE operator const T*() const { return address_; }
    RS_DEVICE const T* operator->() const { return &(*this)[0]; }
    RS_DEVICE const T& operator*() const { return (*this)[0]; }

    template <class Index>
    RS_DEVICE const T& operator[](Index index) const {
#ifdef __CUDA_ARCH__
        __builtin_assume(__isGlobal(address_));
#endif
        return address_[index];
    }

private:
    const T* address_;
};

/// Holds both children's boxes. A negative child is a leaf: the complement of an item's index.
struct BvhNode {
    Vec4 x, y, z; ///< on each axis: first child's low and high, second child's low and high
    alignas(16) int children[2];
};

/// No tree is deeper, which bounds the traversal stack.
constexpr int bvh_depth_limit = 48;

struct BvhView {
    Vec4 bounds; ///< a cube around everything: centre and half side
    Resident<BvhNode> nodes;
    int root;
};

/// In the order of a BVH's leaves.
struct LeafTriangle {
    alignas(16) Vec3 a;
    U32 primitive;
    Vec3 b;
    U32 ends_leaf;
    Vec3 c;
};

struct Corners {
    U32 a, b, c;
};

/// An attribute that the mesh lacks is null.
struct MeshView {
    Resident<Corners> corners;
    Resident<Vec3> positions;
    Resident<Vec3> normals;
    Resident<Vec4> tangents;
    Resident<Vec2> uvs[2];
    Resident<Vec4> colors;
    Resident<U32> slots;
};

enum class Texels : U32 { Byte, Short, Float };
enum class Edge : U32 { Repeat, Clamp, Mirror };

struct TextureView {
    const void* texels;
    Resident<float> decode; ///< from an integer colour channel to linear; null if it already is
    int width, height;
    Texels format;
    Edge edge_u, edge_v;
    bool nearest;
    bool has_alpha;
    int uv_set;
    Vec3 to_u, to_v; ///< the UV transform's rows, applied to (u, v, 1)
};

/// The parameters of glTF's metallic-roughness model at one point.
struct MaterialInputs {
    Color base_color;
    float metallic;
    float roughness;
    float specular;
    float ior;
    float transmission;
    float mean_fresnel; ///< the cosine-weighted mean of the dielectric's reflectance
    bool thin_walled;
};

enum class Coverage : U32 { Opaque, Mask, Blend };

struct alignas(16) MaterialView {
    MaterialInputs inputs;
    Color emission;
    bool double_sided;
    bool textured; ///< whether a texture changes `inputs`
    U32 index;
    Coverage coverage;
    float alpha;
    float alpha_cutoff;
    float normal_scale;
    Resident<TextureView> base_color_texture;
    Resident<TextureView> roughness_texture;
    Resident<TextureView> metallic_texture;
    Resident<TextureView> transmission_texture;
    Resident<TextureView> normal_texture;
    Resident<TextureView> emission_texture;
    Resident<TextureView> alpha_texture;
};

struct InstanceView {
    Matrix34 to_object; ///< the inverse of the linear part; its column is the *forward* translation
    BvhView bvh;
    Resident<LeafTriangle> triangles; ///< null for the unit sphere
    bool has_holes;                   ///< one of its materials is not opaque
    int light;                        ///< its index among the lights, or -1
    Matrix34 to_world;
    MeshView mesh;
    Resident<Resident<MaterialView>> materials; ///< by slot
};

enum class LightKind : U32 { Point, Spot, Directional, Triangles, Sphere, Environment, Bulb, Rectangle };

struct LightView {
    LightKind kind;
    float chance; ///< of being chosen

    Color intensity;
    Vec3 position;
    Vec3 axis;                     ///< where it shines
    float cone_scale, cone_offset; ///< a spot's falloff, from the cosine to the axis
    Vec3 half_width, half_height;  ///< from a rectangle's centre to two of its sides
    float area;                    ///< of a rectangle, or of a bulb's outline

    U32 instance;
    int triangle_count;
    Resident<float> triangle_cdf; ///< by area times emitted luminance
    float inverse_total;          ///< 1 over the sum of those
    float radius;                 ///< of a bulb or sphere; 0 if it is stretched into an ellipsoid
    float volume_scale;           ///< the absolute determinant of a sphere's transform
};

struct EnvironmentView {
    Color scale;
    int light;                   ///< its index among the lights, or -1 if it is black
    float rotation;              ///< turns about +Y
    TextureView image;           ///< no texels: the same in every direction
    Resident<float> row_cdf;     ///< height + 1 entries
    Resident<float> column_cdfs; ///< width + 1 entries for each row
};

struct CameraView {
    Vec3 position;
    Basis axes;       ///< it looks along -z
    Vec2 half_extent; ///< of the image: at distance 1, or in metres if orthographic
    float aperture_radius;
    float focus_distance;
    bool orthographic;
};

struct SceneView {
    BvhView bvh;
    Resident<InstanceView> instances;
    Resident<LightView> lights;
    Resident<float> light_cdf;
    int light_count;
    int soft_lamp_count;
    Resident<int> soft_lamps; ///< which of the lights are bulbs and rectangles
    EnvironmentView environment;
    CameraView camera;
    int width, height;
    int max_depth;
    int stack_limit;
    U32 seed;
    float indirect_limit;
    float least_roughness;
};

} // namespace raystack::kernel
