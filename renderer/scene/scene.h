// A scene is a plain value: copying one is cheap, since mesh and texture data are shared.
// The initialisers here are the parameters' defaults; parameters.cpp declares the rest of each.
#pragma once

#include "image/tone_map.h"
#include "scene/assets.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace raystack {

/// Names an item for good, among those of its kind. Renaming leaves it alone. Empty means "none".
using Id = std::string;

enum class Shape { File, Sphere, Box, Plane, Cylinder, Torus, Knot };

/// Geometry that any number of nodes can instance. Built-in shapes fit the cube from -1 to 1; the plane
/// lies in XZ and faces +Y. A sphere is analytic, and has no data.
struct Mesh {
    Id id;
    std::string name;
    Shape shape = Shape::File;
    std::filesystem::path file; ///< a model file; absolute in memory, relative on disk
    int index = 0;              ///< which of that file's meshes
    int segments = 64;          ///< how finely a round shape is cut
    MeshAsset asset;

    bool operator==(const Mesh&) const = default;
};

enum class Wrap { Repeat, Clamp, Mirror };
enum class Filter { Linear, Nearest };

/// An image and how it is looked up. UVs are scaled, rotated and then offset, as in KHR_texture_transform.
struct Texture {
    Id id;
    std::string name;
    std::filesystem::path file; ///< an image, or the model file that embeds one
    int index = -1;             ///< which of a model file's images; -1 for an image file
    Wrap wrap_u = Wrap::Repeat;
    Wrap wrap_v = Wrap::Repeat;
    Filter filter = Filter::Linear;
    int uv_set = 0;
    Vec2 offset{0, 0};
    float rotation = 0; ///< degrees
    Vec2 scale{1, 1};
    TextureAsset asset; ///< null when the image is missing; it then has no effect, and emits nothing

    bool operator==(const Texture&) const = default;
};

enum class AlphaMode { Opaque, Mask, Blend };

/// glTF's metallic-roughness model. Each texture multiplies its factor.
struct Material {
    Id id;
    std::string name;
    Color base_color{0.8F, 0.8F, 0.8F};
    float metallic = 0;
    float roughness = 0.5F;
    float specular = 1; ///< scales a dielectric's reflection; 0 with metallic 0 is exactly Lambertian
    float ior = 1.5F;
    float transmission = 0;
    bool thin_walled = false; ///< light passes without bending
    Color emission{0, 0, 0};
    float emission_strength = 1;
    bool double_sided = false; ///< the back emits too; both sides always scatter
    AlphaMode alpha_mode = AlphaMode::Opaque;
    float alpha = 1;
    float alpha_cutoff = 0.5F;
    float normal_scale = 1;
    Id base_color_texture;   ///< sRGB; its A multiplies alpha
    Id roughness_texture;    ///< G
    Id metallic_texture;     ///< B
    Id transmission_texture; ///< R
    Id normal_texture;       ///< tangent space, green towards the top of the image
    Id emission_texture;     ///< sRGB
    Id alpha_texture;        ///< A if the image has it, otherwise G

    bool operator==(const Material&) const = default;
};

enum class LightType { Point, Spot, Directional, Area };

/// Shines along its node's -Z. Intensity is glTF's: candela, or lux for a directional light.
struct Light {
    LightType type = LightType::Point;
    Color color{1, 1, 1};
    float intensity = 1;
    float inner_angle = 0;  ///< degrees from the axis at which a spot starts to fade
    float outer_angle = 45; ///< and at which it is dark
    float radius = 0;       ///< metres, of a point or spot lamp's sphere
    Vec2 size{1, 1};        ///< metres along X and Y, of an area light's rectangle

    bool operator==(const Light&) const = default;
};

enum class Projection { Perspective, Orthographic };

/// Looks along its node's -Z, with +Y up. The node's scale has no effect.
struct Camera {
    Projection projection = Projection::Perspective;
    float fov = 40;            ///< vertical, in degrees
    float height = 2;          ///< of an orthographic view, in metres
    float aperture_radius = 0; ///< metres; 0 is a pinhole
    float focus_distance = 5;  ///< metres along the axis

    bool operator==(const Camera&) const = default;
};

/// Applied to a point in this order: scale, shear, rotation about X, Y and then Z, translation.
struct Transform {
    Vec3 translation{0, 0, 0};
    Vec3 rotation{0, 0, 0}; ///< degrees
    Vec3 scale{1, 1, 1};
    Vec3 shear{0, 0, 0}; ///< x by y, x by z, y by z; lets any affine matrix be held

    bool operator==(const Transform&) const = default;
};

struct Node {
    Id id;
    std::string name;
    Id parent;
    Transform transform; ///< relative to the parent
    bool visible = true; ///< hides the node's descendants too
    Id mesh;
    std::vector<Id> materials; ///< one per slot of the mesh; a slot without one gets `Material{}`
    std::optional<Light> light;
    std::optional<Camera> camera;

    bool operator==(const Node&) const = default;
};

enum class EnvironmentType { Uniform, Sky, Image };

/// Light from infinitely far away: `color * strength`, times the built-in sky or a latitude-longitude image.
struct Environment {
    EnvironmentType type = EnvironmentType::Uniform;
    Color color{1, 1, 1};
    float strength = 1;
    float rotation = 0; ///< degrees about +Y
    std::filesystem::path file;
    TextureAsset asset;

    bool operator==(const Environment&) const = default;
};

enum class Integrator { Path, Whitted, Kernel };

struct Settings {
    int width = 1280;
    int height = 720;
    int spp = 64;
    int depth = 8; ///< path segments: 1 shows emitters only, 2 adds direct light
    std::uint32_t seed = 0;
    int stack = 16; ///< slots of the Whitted tracer's ray stack
    Integrator integrator = Integrator::Path;
    float clamp = 0;      ///< the brightest contribution of indirect light; 0 for no limit
    float regularise = 0; ///< the least roughness after a rough bounce
    Id camera;            ///< a node; if empty the first camera, or failing that one that frames the scene
    bool auto_exposure = false;
    float exposure = 0; ///< stops; unused while `auto_exposure` is on
    ToneMap tone_map = ToneMap::Filmic;
    Vec2 region_min{0, 0}; ///< the part that is rendered, in fractions of the image from its top left
    Vec2 region_max{1, 1};

    bool operator==(const Settings&) const = default;
};

enum class Arithmetic { Strict, Fused, Fast };

/// Of a parameter that a kernel declares. A colour is a Vec3.
using KernelValue = std::variant<bool, std::int64_t, float, Vec3>;
using KernelValues = std::map<std::string, KernelValue>;

/// The user's own integrator, and how the integrator is compiled, whichever one it is.
struct Kernel {
    std::filesystem::path file; ///< used when the integrator is `Kernel`
    Arithmetic arithmetic = Arithmetic::Strict;
    bool debug = false;
    float time_limit = 5; ///< seconds, for a sample on the CPU and for a launch on a GPU
    KernelValues values;  ///< by name; a parameter without one has its default
    SourceAsset asset;
    /// The user has agreed to run `asset`. No file holds this, so what is opened never runs by itself.
    bool allowed = false;

    bool operator==(const Kernel&) const = default;
};

/// Pixels that the editor watches across edits, as x and y. They have no effect on the film.
using Pins = std::vector<std::array<int, 2>>;

struct Scene {
    Settings settings;
    Environment environment;
    std::vector<Texture> textures;
    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    std::vector<Node> nodes; ///< in any order
    Pins pins;
    Kernel kernel;

    bool operator==(const Scene&) const = default;
};

/// One state of a scene, for any thread to read.
using SharedScene = std::shared_ptr<const Scene>;

/// What to call an item in front of the user: its name, or its id if it has none.
template <class Item>
const std::string& display_name(const Item& item) {
    return item.name.empty() ? item.id : item.name;
}

} // namespace raystack
