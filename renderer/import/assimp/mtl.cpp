#include "import/assimp/mtl.h"

#include "import/assimp/phong.h"
#include "import/file_search.h"
#include "import/model_builder.h"
#include "import/text.h"
#include "support/file.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack::assimp {
namespace {

namespace fs = std::filesystem;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Up to three numbers; those that are missing keep their values. Returns how many there were.
int take_numbers(std::string_view& text, Vec3& numbers) {
    if (!take_number(text, numbers.x)) return 0;
    if (!take_number(text, numbers.y)) return 1;
    return take_number(text, numbers.z) ? 3 : 2;
}

/// The options, and then a file name that may have spaces in it.
void read_map(const std::string& keyword, std::string_view text, const fs::path& folder,
              MtlMaterial& material) {
    Texture texture;
    Vec3 scale{1, 1, 1};
    Vec3 offset{0, 0, 0};
    Vec3 unused{};
    while (text.starts_with('-')) {
        std::string_view rest = text;
        const std::string_view option = take_word(rest);
        if (is_among(option, {"-s", "-o", "-t", "-mm", "-boost", "-texres"})) {
            take_numbers(rest, option == "-s" ? scale : (option == "-o" ? offset : unused));
        } else if (option == "-bm") {
            take_number(rest, keyword == "norm" ? material.normal_scale : unused.x);
        } else if (is_among(option, {"-clamp", "-blendu", "-blendv", "-cc", "-imfchan", "-type"})) {
            if (take_word(rest) == "on" && option == "-clamp") texture.wrap_u = texture.wrap_v = Wrap::Clamp;
        } else {
            break;
        }
        text = rest;
    }
    if (text.empty()) return;
    texture.file = find_file(folder, text);
    place_texture(texture, {scale.x, scale.y}, {offset.x, offset.y});
    material.maps[keyword] = texture;
}

class Converter {
public:
    Converter(const MtlMaterial& source, ModelBuilder& builder) : source_(source), builder_(builder) {}

    Material convert() {
        material_.name = source_.name;
        material_.base_color_texture = texture("map_kd");
        material_.base_color = factor("kd", "map_kd", material_.base_color);
        material_.emission_texture = texture("map_ke");
        material_.emission = factor("ke", "map_ke", {0, 0, 0});
        material_.normal_texture = texture("norm");
        material_.normal_scale = source_.normal_scale;
        material_.alpha = number("d", 1 - number("tr", 0));
        material_.alpha_texture = texture("map_d");
        if (number("ni", 1) > 1) material_.ior = number("ni", 1);
        read_reflection();
        read_glass();
        if (material_.alpha < 1 || has("map_d")) material_.alpha_mode = AlphaMode::Blend;
        report_the_rest();
        return material_;
    }

private:
    bool has(const std::string& key) const {
        return source_.values.contains(key) || source_.maps.contains(key);
    }

    Color color(const std::string& key, Color fallback) const {
        const auto found = source_.values.find(key);
        return found != source_.values.end() ? found->second : fallback;
    }

    float number(const std::string& key, float fallback) const { return color(key, splat(fallback)).x; }

    int illumination() const { return to_int(number("illum", 2)); }

    /// A map multiplies its colour, but exporters that mean it to replace the colour write black or nothing.
    Color factor(const std::string& key, const std::string& map, Color fallback) const {
        return has(map) && is_zero(color(key, {0, 0, 0})) ? Color{1, 1, 1} : color(key, fallback);
    }

    Id texture(const std::string& key) {
        return has(key) ? builder_.add_texture(source_.maps.at(key)) : Id{};
    }

    void read_reflection() {
        const Color highlight = illumination() < 2 ? Color{0, 0, 0} : color("ks", {0, 0, 0});
        const bool physical = has("pr") || has("pm") || has("map_pr") || has("map_pm");
        material_.specular = physical && !has("ks") ? 1 : phong_specular(highlight);
        if (has("ns")) material_.roughness = phong_roughness(number("ns", 0));
        material_.roughness = number("pr", has("map_pr") ? 1 : material_.roughness);
        material_.roughness_texture = texture("map_pr");
        material_.metallic = number("pm", has("map_pm") ? 1 : 0);
        material_.metallic_texture = texture("map_pm");

        const bool reflects = illumination() == 3 || illumination() == 5 || illumination() == 8;
        if (reflects && !physical && max_component(material_.base_color) < 0.25F * max_component(highlight)) {
            material_.metallic = 1;
            material_.base_color = highlight;
            if (!has("ns")) material_.roughness = 0;
        }
    }

    /// Models 6 and 7 refract. 4 and 9 do not, and are glass only if dissolved: Maya writes 4 for everything.
    void read_glass() {
        const bool solid = illumination() == 6 || illumination() == 7;
        const bool thin = (illumination() == 4 || illumination() == 9) && material_.alpha < 1;
        if (number("ni", 1) <= 1 || !(solid || thin)) return;
        material_.transmission = solid ? 1 : 1 - material_.alpha;
        material_.thin_walled = thin;
        material_.base_color = color("tf", solid ? Color{1, 1, 1} : material_.base_color);
        material_.specular = material_.alpha = 1;
        if (!has("ns") && !has("pr") && !has("map_pr")) material_.roughness = 0;
    }

    void report_the_rest() {
        for (const auto& [key, map] : source_.maps) {
            if (is_among(key, {"bump", "map_bump"}))
                builder_.leave_out("bump maps");
            else if (!is_among(key, {"map_kd", "map_ke", "map_d", "map_pr", "map_pm", "norm"}))
                builder_.leave_out(key + " textures");
        }
        if (number("ps", 0) > 0) builder_.leave_out("sheen");
        if (number("pc", 0) > 0) builder_.leave_out("clear coat");
        if (number("aniso", 0) > 0) builder_.leave_out("anisotropy");
    }

    const MtlMaterial& source_;
    ModelBuilder& builder_;
    Material material_;
};

} // namespace

void read_mtl(const fs::path& path, MtlLibrary& library, ModelBuilder& builder) {
    const std::string content = to_utf8(read_file(path));
    MtlMaterial* material = nullptr;
    int line_number = 0;
    for (std::string_view text = content; !text.empty();) {
        std::string_view line = take_line(text);
        ++line_number;
        const std::string keyword = lower_case(take_word(line));
        if (keyword == "newmtl") {
            material = &(library.materials[std::string(line)] = {.name = std::string(line)});
        } else if (material == nullptr) {
            continue;
        } else if (keyword.starts_with("map_") ||
                   is_among(keyword, {"norm", "bump", "disp", "decal", "refl"})) {
            read_map(keyword, line, path.parent_path(), *material);
            if (material->maps.contains(keyword)) library.images.insert(material->maps[keyword].file);
        } else if (is_among(keyword, {"kd", "ks", "ke", "tf", "ns", "ni", "d", "tr", "illum", "pr", "pm",
                                      "ps", "pc", "aniso"})) {
            line = line.substr(0, line.find('#'));
            Vec3 numbers{};
            const int count = take_numbers(line, numbers);
            if (count == 1 || count == 3)
                material->values[keyword] = count == 1 ? splat(numbers.x) : numbers;
            else
                builder.warn(fmt::format("{}:{}: skipped, since it needs one number or three", path.string(),
                                         line_number));
        }
    }
}

Material convert_mtl(const MtlMaterial& source, ModelBuilder& builder) {
    return Converter(source, builder).convert();
}

} // namespace raystack::assimp
