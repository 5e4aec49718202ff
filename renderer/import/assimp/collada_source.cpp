#include "import/assimp/source.h"

#include "import/assimp/attachments.h"
#include "import/text.h"

#include <fmt/core.h>
#include <glm/trigonometric.hpp>

namespace raystack::assimp {
namespace {

/// Assimp 5 cannot parse a colour that starts with a space.
std::string without_space_after_tags(std::string_view xml) {
    std::string out;
    out.reserve(xml.size());
    for (std::size_t end = 0; (end = xml.find('>')) != std::string_view::npos;) {
        out += xml.substr(0, end + 1);
        xml = trimmed(xml.substr(end + 1));
    }
    return out.append(xml);
}

std::optional<float> number_in(std::string_view xml, std::string_view element) {
    const std::size_t start = xml.find('>', xml.find(fmt::format("<{}", element)));
    if (start == std::string_view::npos) return std::nullopt;
    std::string_view text = xml.substr(start + 1, xml.find('<', start) - start - 1);
    float number = 0;
    return take_number(text, number) ? std::optional(number) : std::nullopt;
}

/// Assimp loses the projection, and the angle too unless there is an aspect ratio.
Camera read_optics(std::string_view optics) {
    const float aspect = number_in(optics, "aspect_ratio").value_or(16.0F / 9);
    Camera camera;
    if (optics.find("<orthographic") != std::string_view::npos) {
        camera.projection = Projection::Orthographic;
        camera.height =
            2 * number_in(optics, "ymag").value_or(number_in(optics, "xmag").value_or(1) / aspect);
    } else if (const auto vertical = number_in(optics, "yfov")) {
        camera.fov = *vertical;
    } else if (const auto horizontal = number_in(optics, "xfov")) {
        camera.fov = vertical_fov(glm::radians(*horizontal), aspect);
    }
    return camera;
}

} // namespace

Source prepare_collada(std::string bytes) {
    const std::string xml = without_space_after_tags(to_utf8(std::move(bytes)));
    std::string_view rest = trimmed(xml);
    if (rest.starts_with("<?xml")) rest.remove_prefix(rest.find('>') + 1); // it names the former encoding

    Source source{.format = AssimpFormat::Collada};
    for (;;) {
        const std::size_t start = rest.find("<optics>");
        const std::size_t end = rest.find("</optics>", start);
        if (end == std::string_view::npos) break;
        source.bytes += rest.substr(0, start);
        source.bytes += fmt::format(
            "<optics><technique_common><perspective><znear>{}</znear></perspective></technique_common>",
            source.collada_cameras.size());
        source.collada_cameras.push_back(read_optics(rest.substr(start, end - start)));
        rest.remove_prefix(end);
    }
    source.bytes += rest;
    return source;
}

} // namespace raystack::assimp
