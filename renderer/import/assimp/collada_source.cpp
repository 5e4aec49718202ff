#include "import/assimp/source.h"

#include "import/assimp/attachments.h"
#include "import/assimp/collada_instances.h"
#include "import/text.h"
#include "scene/limits.h"
#include "support/error.h"

#include <fmt/core.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <utility>

namespace raystack::assimp {
namespace {

int line_at(std::string_view text, std::ptrdiff_t offset) {
    return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

/// Assimp reads only an element's first run of text, which a comment ends. Also bounds the nesting.
class TextJoiner : public pugi::xml_tree_walker {
public:
    bool for_each(pugi::xml_node& node) override {
        if (node.type() != pugi::node_element) return true;
        limits::require(depth() + 1, limits::xml_depth, "levels of XML elements");
        pugi::xml_node first = node.first_child();
        if (first.type() != pugi::node_pcdata) return true;
        while (first.next_sibling().type() == pugi::node_pcdata) {
            joined_.append(" ").append(first.next_sibling().value());
            node.remove_child(first.next_sibling());
        }
        if (!joined_.empty()) first.set_value((first.value() + std::exchange(joined_, {})).c_str());
        return true;
    }

private:
    std::string joined_;
};

struct StringWriter : pugi::xml_writer {
    void write(const void* data, std::size_t size) override {
        text.append(static_cast<const char*>(data), size);
    }
    std::string text;
};

std::optional<float> number_in(pugi::xml_node parent, const char* element) {
    std::string_view text = parent.child_value(element);
    float number = 0;
    return take_number(text, number) ? std::optional(number) : std::nullopt;
}

/// Assimp loses the projection, and the angle too unless there is an aspect ratio.
Camera read_optics(pugi::xml_node lens) {
    const float aspect = number_in(lens, "aspect_ratio").value_or(16.0F / 9);
    Camera camera;
    if (std::string_view(lens.name()) == "orthographic") {
        camera.projection = Projection::Orthographic;
        camera.height = 2 * number_in(lens, "ymag").value_or(number_in(lens, "xmag").value_or(1) / aspect);
    } else if (const auto vertical = number_in(lens, "yfov")) {
        camera.fov = *vertical;
    } else if (const auto horizontal = number_in(lens, "xfov")) {
        camera.fov = vertical_fov(glm::radians(*horizontal), aspect);
    }
    return camera;
}

std::vector<Camera> take_cameras(pugi::xml_node collada) {
    std::vector<Camera> cameras;
    for (const pugi::xml_node camera : elements_named(collada, "camera")) {
        pugi::xml_node optics = camera.child("optics");
        cameras.push_back(read_optics(optics.child("technique_common").first_child()));
        optics.remove_children();
        optics.append_child("technique_common").append_child("perspective").append_child("znear").text() =
            static_cast<int>(cameras.size()) - 1;
    }
    return cameras;
}

/// Returns whether there were any.
bool remove_elements(pugi::xml_node root, const char* name) {
    const std::vector<pugi::xml_node> found = elements_named(root, name);
    for (auto element = found.rbegin(); element != found.rend(); ++element)
        element->parent().remove_child(*element);
    return !found.empty();
}

/// Assimp refuses a polygon with holes, and loops for ever on an index that is not a whole number.
void simplify_faces(pugi::xml_node primitives, std::string_view text, ModelBuilder& builder) {
    remove_elements(primitives, "extra");
    for (const pugi::xml_node holed : elements_named(primitives, "ph")) {
        builder.leave_out("holes in polygons");
        primitives.insert_move_before(holed.child("p"), holed);
    }
    remove_elements(primitives, "ph");
    for (const pugi::xml_node indices : primitives.children("p")) {
        for (std::string_view rest = indices.child_value(); !rest.empty();) {
            const std::string_view word = take_word(rest);
            const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
            if (digits.empty() ||
                !std::ranges::all_of(digits, [](char digit) { return digit >= '0' && digit <= '9'; }))
                throw InputError(fmt::format("<p> holds {}, which is not an index", quoted_word(word)), {},
                                 line_at(text, indices.offset_debug()));
        }
    }
}

void remove_unsupported(pugi::xml_node collada, ModelBuilder& builder) {
    if (!elements_named(collada, "channel").empty()) builder.leave_out("animation");
    if (remove_elements(collada, "skew")) builder.leave_out("skew transforms");
    for (const char* kind : {"spline", "brep", "convex_mesh"})
        if (remove_elements(collada, kind)) builder.leave_out(fmt::format("<{}> geometry", kind));
    for (const char* library : {"library_animations", "library_animation_clips", "library_controllers"})
        remove_elements(collada, library);
}

/// Assimp gives a mesh without a material the one whose id sorts first.
void add_stand_in_material(pugi::xml_node collada) {
    constexpr const char* id = "!none";
    collada.prepend_child("library_effects").append_child("effect").append_attribute("id") = id;
    pugi::xml_node material = collada.prepend_child("library_materials").append_child("material");
    material.append_attribute("id") = id;
    material.append_attribute("name") = collada_stand_in;
    material.append_child("instance_effect").append_attribute("url") = (std::string("#") + id).c_str();
}

} // namespace

Source prepare_collada(std::string bytes, ModelBuilder& builder) {
    const std::string text = to_utf8(std::move(bytes));
    pugi::xml_document document; // with text trimmed, since Assimp misreads a colour that starts with a space
    const pugi::xml_parse_result result = document.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    if (!result)
        throw InputError(fmt::format("the XML is damaged or truncated: {}", lower_case(result.description())),
                         {}, line_at(text, result.offset));
    const pugi::xml_node collada = document.child("COLLADA");
    if (!collada) throw InputError("it is XML, but has no <COLLADA> element");
    TextJoiner joiner;
    document.traverse(joiner);

    for (const pugi::xml_node library : collada.children("library_geometries"))
        for (const pugi::xml_node geometry : library.children("geometry"))
            for (const pugi::xml_node primitives : primitives_of(geometry.child("mesh")))
                simplify_faces(primitives, text, builder);
    Source source{.format = AssimpFormat::Collada, .collada_cameras = take_cameras(collada)};
    source.places_geometry = resolve_instances(collada, builder);
    remove_unsupported(collada, builder);
    add_stand_in_material(collada);

    StringWriter writer;
    collada.print(writer, "", pugi::format_raw);
    source.bytes = std::move(writer.text);
    return source;
}

} // namespace raystack::assimp
