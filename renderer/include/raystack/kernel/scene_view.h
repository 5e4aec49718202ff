// A scene as a kernel sees it: flat arrays, with pointers into the memory of the device that runs it.
// Integrators reach it through Context; its layout is not part of the stable interface.
#pragma once

#include <raystack/kernel/bvh_view.h>
#include <raystack/math/matrix.h>

namespace raystack::kernel {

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

/// A baked triangle, in world space. The rest is as in Geometry.
struct alignas(16) Facet {
    Vec3 first, edge_b, edge_c;
    Vec3 normal;
    float clearance;
};

struct InstanceView {
    Matrix34 to_object; ///< the inverse of the linear part; its column is the *forward* translation
    BvhView bvh;
    bool is_sphere;         ///< the unit sphere, which has no tree and no mesh
    bool has_holes;         ///< one of its materials is not opaque
    int light;              ///< its index among the lights, or -1
    Resident<Facet> facets; ///< by triangle, if it is baked
    Matrix34 to_world;
    MeshView mesh;
    Resident<Resident<MaterialView>> materials; ///< by slot
};

enum class LightKind : U32 { Point, Spot, Directional, Triangles, Sphere, Environment, Bulb, Rectangle };

struct LightView {
    LightKind kind;
    float chance; ///< of being chosen; or if it is in the light tree, of the tree being chosen
    U64 trail;    ///< its turns in that tree, from the lowest bit up, and then a 1; 0 if it is not there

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

/// Bounds where some lights are and where they shine. Siblings are neighbours, and the root's children come
/// first.
struct alignas(16) LightNode {
    Vec3 centre;
    float intensity; ///< their sum, as a share of the whole tree's
    Vec3 half_size;
    int children; ///< the first one; or the complement of a light's index
    Vec3 axis;
    float spread; ///< how far from `axis` a normal of theirs can be, as a chord; 2 if they shine all round
};

/// A choice of light is made among these first.
struct LightEntries {
    static constexpr int tree = -1;

    Resident<int> lights; ///< an index, or `tree`
    Resident<float> cdf;
    int count;
};

struct EnvironmentView {
    Color scale;
    int light;      ///< its index among the lights, or -1 if it is black
    float rotation; ///< turns about +Y
    int width, height;
    Resident<Vec4> texels;   ///< null if it is the same in every direction
    Resident<float> row_cdf; ///< over the height + 1 rows of SkyPatch
    Resident<float> column_cdfs;

    RS_DEVICE Resident<float> column_cdf(int row) const {
        return column_cdfs + static_cast<U64>(row) * static_cast<U64>(width + 1);
    }
};

struct CameraView {
    Vec3 position;
    Basis axes;       ///< it looks along -z
    Vec2 half_extent; ///< of the image: at distance 1, or in metres if orthographic
    float aperture_radius;
    float focus_distance;
    bool orthographic;
};

/// All that a ray can hit. Entering an instance costs more than testing a few triangles, so walls, boxes and
/// the like are baked: their triangles are put into one tree in world space.
struct WorldView {
    BvhView baked;
    BvhView top; ///< over the other instances. Its bounds hold the baked ones too
    Resident<InstanceView> instances;
};

struct SceneView {
    WorldView world;
    Resident<LightView> lights;
    LightEntries light_entries;
    Resident<LightNode> light_tree;
    bool has_holes; ///< some instance has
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
