#include "format/scene_text.h"
#include "scene/parameters.h"
#include "support/error.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

namespace raystack {
namespace {

constexpr const char* file = "/scenes/a.rscene";

/// A scene whose `body` starts on line 2.
std::string with_header(const std::string& body) {
    return "{\"format\": \"raystack-scene\", \"version\": 1,\n" + body + "}";
}

void expect_refusal(const std::string& text, int line, std::string_view cause) {
    try {
        parse_scene(text, file);
        ADD_FAILURE() << "accepted, instead of: " << cause;
    } catch (const InputError& error) {
        EXPECT_EQ(error.file(), file);
        EXPECT_EQ(error.line(), line) << error.what();
        EXPECT_NE(error.cause().find(cause), std::string::npos) << error.what();
    }
}

TEST(SceneText, ReadsWhatPeopleAndWindowsWrite) {
    const Scene scene = parse_scene("\xEF\xBB\xBF// A test\r\n" + with_header(R"(
        /* width last */ "settings": {"spp": 1e3, "exposure": 1e-60, "width": 64.0},
        "environment": {"file": "..\\maps\\sky.exr"})") +
                                        "\r\n// the end",
                                    file);
    EXPECT_EQ(scene,
              (Scene{.settings = {.width = 64, .spp = 1000}, .environment = {.file = "/maps/sky.exr"}}));
}

TEST(SceneText, AMistakeGivesItsLineAndKey) {
    struct Mistake {
        const char* body; ///< wrong on its second line
        const char* cause;
    };
    const std::initializer_list<Mistake> mistakes{
        {"'settings': {'spp': 4\n'depth': 2}", "invalid JSON after 'spp': unexpected string literal"},
        {"'settings': {'spp': 4,\n}", "remove any comma before the bracket"},
        {"'nodes': [{'id': 'a'},\n]", "remove any comma before the bracket"},
        {"'settings': {\n'exposure': 0,5\n}", "invalid JSON after 'exposure'"},
        {"'settings': {\n'exposure': 1e999}", "'exposure': number overflow"},
        {"'settings': {\n'exposure': 1e39}", "'exposure' must be a number, not 1e39"},
        {"'settings': {\r\n'spp': 0\r\n}", "'spp' must be a whole number from 1 to 16777216, not 0"},
        {"'settings': {\n'spp': 1.5\n}", "'spp' must be a whole number from 1 to 16777216, not 1.5"},
        {"'settings': {\n'spp': '4'}", "'spp' must be a whole number from 1 to 16777216, not '4'"},
        {"'settings': {'spp': 4,\n'spp': 4}", "'spp' is given twice, first on line 2"},
        {"'settings': {\n'Widht': 4}",
         "unknown key 'Widht' in the settings; the nearest valid key is 'width'"},
        {"'settings': {\n'camera': 'a'}, 'nodes': [{'id': 'a'}]",
         "'camera' refers to 'a', which has no camera"},
        {"\n'settings': []", "'settings' must be an object"},
        {"\n'node': []", "the nearest valid key is 'nodes'"},
        {"\n'nodes': {}", "'nodes' must be a list"},
        {"'nodes': [\n7\n]", "'nodes' must hold objects in braces, not 7"},
        {"'nodes': [\n{'name': 'a'}]", "'id' is missing"},
        {"'nodes': [{\n'id': 1}]", "'id' must be text, not 1"},
        {"'nodes': [{'id': 'a'}, {\n'id': 'a'}]", "'id' is taken by an earlier node"},
        {"'nodes': [{'id': 'a',\n'position': [0, 0, 0]}]", "the nearest valid key is 'translation'"},
        {"'nodes': [{'id': 'a',\n'scale': [1, 2]}]", "'scale' must be three numbers, not [1, 2]"},
        {"'nodes': [{'id': 'a',\n'materials': ['b']}]",
         "'materials' refers to 'b', but no material has that id"},
        {"'nodes': [{'id': 'a',\n'parent': 'a'}]", "'parent' makes the node its own ancestor"},
        {"'nodes': [{'id': 'a', 'light': {\n'type': 'laser'}}]", "must be one of point, spot, directional"},
        {"'meshes': [\n{'id': 'a'}]", "mesh 'a': 'file' is missing"},
        {"'environment': {\n'file': 'maps\\sky.exr'}", "write paths with forward slashes"},
        {"'environment': {\n'file': 'maps\\night.exr'}", "write paths with forward slashes"}};
    const auto requoted = [](std::string text) {
        std::ranges::replace(text, '\'', '"');
        return text;
    };
    for (const auto& [body, cause] : mistakes)
        expect_refusal(with_header(requoted(body)), 3, requoted(cause));
}

TEST(SceneText, OtherFilesAreToldApart) {
    for (const char* other : {"", "v 0 0 0", "\x89PNG", "[1]", "7", R"({"asset": {"version": "2.0"}})"})
        expect_refusal(other, 1, "not a RayStack scene");
    expect_refusal(std::string(1'000'000, '['), 1, "nest too deeply");
    expect_refusal(R"({"format": "raystack-scene"})", 1, R"("version": 1 is missing)");
    expect_refusal(R"({"format": "raystack-scene", "version": "1"})", 1,
                   R"("version" must be a whole number)");
    expect_refusal(R"({"volumes": [], "format": "raystack-scene", "version": 2})", 1, "format version 2");
}

TEST(SceneText, EveryTruncationIsRefused) {
    const std::string text = with_header(R"("nodes": [{"id": "a", "scale": [1, 2.5, 3], "light": {}}])");
    for (std::size_t size = 0; size < text.size(); ++size)
        EXPECT_THROW(parse_scene(text.substr(0, size), file), InputError) << size;
}

TEST(SceneText, FloatsKeepTheirBits) {
    // The shortest digits of 0x15ae43fd give its neighbour if they are rounded to a double first.
    for (const U32 bits : {0x80000000U, 0x00000001U, 0x7f7fffffU, 0x15ae43fdU, 0x5a000000U}) {
        const std::string text = format_scene({.settings = {.exposure = float_from_bits(bits)}}, file);
        EXPECT_EQ(bits_of(parse_scene(text, file).settings.exposure), bits) << text;
    }
}

std::int64_t any_below(std::size_t count) {
    return *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, static_cast<std::int64_t>(count)));
}

float any_float(const Range& range) {
    const float number = float_from_bits(static_cast<U32>(any_below(std::size_t{1} << 32)));
    return range.contains(number) ? number : static_cast<float>(any_below(2000)) / 1000;
}

std::string any_text() {
    const std::array<const char*, 10> pieces{"a", " ", "\"", "\\", "\n", "//", "é", "光", "{", "\x01"};
    std::string text;
    for (auto left = any_below(5); left > 0; --left) text += pieces.at(any_below(pieces.size()));
    return text;
}

ParameterValue any_value(const Declaration& declared) {
    const Range& range = declared.range;
    switch (declared.type) {
    case ValueType::Flag: return any_below(2) == 0;
    case ValueType::Integer: return any_below(static_cast<std::size_t>(range.high) + 1);
    case ValueType::Number: return any_float(range);
    case ValueType::Vector2: return Vec2{any_float(range), any_float(range)};
    case ValueType::Vector3:
    case ValueType::Rgb: return Vec3{any_float(range), any_float(range), any_float(range)};
    case ValueType::Text: return any_text();
    case ValueType::Choice: return std::string(declared.choices.at(any_below(declared.choices.size())));
    case ValueType::Path: return std::filesystem::path(any_below(2) == 0 ? "/scenes/a b/é.png" : "/c.obj");
    case ValueType::Reference: return Id("first");
    case ValueType::References: return std::vector<Id>(any_below(3), "first");
    }
    return {};
}

/// Changes about half of the parameters. References go to the id "first".
template <class Owner>
Owner varied(Owner owner = {}) {
    for (const Parameter<Owner>& declared : parameters<Owner>())
        if (const ParameterValue value = any_value(declared); any_below(2) == 0 && !declared.objection(value))
            declared.set(owner, value);
    return owner;
}

TEST(SceneText, WritingThenReadingChangesNothing) {
    EXPECT_TRUE(rc::check([] {
        Scene scene{varied<Settings>(), varied<Environment>()};
        for (const Id& id : {Id("first"), "#" + any_text()}) {
            scene.textures.push_back(varied(Texture{.id = id}));
            scene.materials.push_back(varied(Material{.id = id}));
            scene.meshes.push_back(varied(Mesh{.id = id, .file = "/scenes/model.glb"}));
            scene.nodes.push_back(varied(Node{.id = id, .transform = varied<Transform>()}));
        }
        scene.kernel = varied(Kernel{.values = {{"#" + any_text(), true},
                                                {"rays", std::int64_t{-3}},
                                                {"radius", 0.1F},
                                                {"tint", Vec3{0, 1, 2.5F}}}});
        scene.nodes[0].parent.clear();
        scene.nodes[0].camera = varied<Camera>();
        scene.nodes[1].light = varied<Light>();

        const std::string text = format_scene(scene, file);
        const Scene read = parse_scene(text, file);
        RC_ASSERT(read == scene);
        RC_ASSERT(format_scene(read, file) == text);
    }));
}

} // namespace
} // namespace raystack
