#include "fixture.h"

#include "render/render.h"
#include "scene/transform.h"
#include "support/error.h"

#include <algorithm>

namespace raystack {

std::ostream& operator<<(std::ostream& out, Vec2 vector) {
    return out << "(" << vector.x << ", " << vector.y << ")";
}

std::ostream& operator<<(std::ostream& out, Vec3 vector) {
    return out << "(" << vector.x << ", " << vector.y << ", " << vector.z << ")";
}

namespace test {
namespace {

template <class Item>
const Item& with_id(const std::vector<Item>& items, std::string_view id) {
    const auto found = std::ranges::find(items, id, &Item::id);
    if (found == items.end()) throw std::out_of_range("nothing has the id '" + std::string(id) + "'");
    return *found;
}

} // namespace

const Scene& ImportTest::open(std::string_view name, std::string_view bytes) {
    opened = open_scene(folder.write(name, bytes));
    return opened.scene;
}

testing::AssertionResult ImportTest::refuses(std::string_view name, std::string_view bytes,
                                             std::string_view cause) {
    try {
        open(name, bytes);
    } catch (const InputError& error) {
        const bool right = error.file() == folder / name && error.cause().find(cause) != std::string::npos;
        return testing::AssertionResult(right) << error.what();
    }
    return testing::AssertionFailure() << "it opened";
}

int ImportTest::warnings_about(std::string_view text) const {
    return static_cast<int>(std::ranges::count_if(opened.warnings, [&](const std::string& warning) {
        return warning.find(text) != std::string::npos;
    }));
}

const Node& ImportTest::node(std::string_view id) const {
    return with_id(opened.scene.nodes, id);
}

const Material& ImportTest::material(std::string_view id) const {
    return with_id(opened.scene.materials, id);
}

const Texture& ImportTest::texture(std::string_view id) const {
    return with_id(opened.scene.textures, id);
}

Vec3 ImportTest::world_point(std::string_view node, Vec3 point) const {
    const glm::dmat4 to_world =
        place_nodes(opened.scene)[&this->node(node) - opened.scene.nodes.data()].to_world;
    const glm::vec4 world(to_world * glm::dvec4(point.x, point.y, point.z, 1));
    return {world.x, world.y, world.z};
}

Vec3 ImportTest::world_direction(std::string_view node, Vec3 direction) const {
    return normalize(world_point(node, direction * 1000) - world_point(node, {0, 0, 0}));
}

Image ImportTest::render_opened() {
    static const std::unique_ptr<Device> cpu = open_device(DeviceChoice::Cpu);
    Scene scene = opened.scene;
    scene.settings.width = 16;
    scene.settings.height = 12;
    scene.settings.spp = 4;
    const std::shared_ptr<const ResidentScene> resident = cpu->load(scene);
    opened.warnings.insert(opened.warnings.end(), resident->warnings.begin(), resident->warnings.end());
    Render render(*cpu, resident, {});
    while (!render.schedule().finished()) render.step();
    Developed film = render.develop();
    EXPECT_EQ(film.flagged, 0U);
    return std::move(film.image);
}

double area_facing_z(const MeshData& mesh) {
    double area = 0;
    for (const auto& [a, b, c] : mesh.triangles)
        area += cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]).z / 2;
    return area;
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

testing::AssertionResult near(Vec3 actual, Vec3 expected) {
    return testing::AssertionResult(length(actual - expected) < 1e-4F) << actual << " against " << expected;
}

std::string image_of_width(int width) {
    return "Pf\n" + std::to_string(width) + " 1\n-1\n" + std::string(sizeof(float) * width, '\0');
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const auto byte = [&](std::size_t i) {
        return i < bytes.size() ? static_cast<std::uint8_t>(bytes[i]) : 0;
    };
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6)
        text += digits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string utf16(std::string_view ascii, bool big_endian) {
    std::string wide = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : ascii)
        wide += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return wide;
}

} // namespace test
} // namespace raystack
