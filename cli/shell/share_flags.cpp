#include "shell/share_flags.h"

#include "format/packed_scene.h"
#include "image/image_file.h"
#include "probe/written_image.h"
#include "report/exports.h"
#include "shell/flags.h"
#include "shell/output.h"
#include "support/file.h"

namespace raystack::cli {
namespace {

void save_picture(const std::filesystem::path& path, const Capture& capture) {
    if (const std::optional<SavedImage>& image = capture.image)
        save_image(path, to_image(image->width, image->height, image->pixels), image->exposure,
                   tone_map_of(*image));
    else if (capture.program && !capture.program->images.empty())
        save_published(path, capture.program->images.front());
    else
        throw InputError("the capture holds no image; raystack trace --image saves one with it", path);
}

} // namespace

void add_share_flags(CLI::App& command, ShareArguments& share) {
    const char* group = "Sharing";
    if (command.get_name() == "trace") {
        command.add_flag("--pack", share.pack, "With -o: include the scene, with its meshes and textures")
            ->group(group);
        command.add_flag("--image", share.image, "With -o: render the whole frame, and include it")
            ->group(group);
    }
    const auto add_file = [&](const char* name, const char* help,
                              std::optional<std::filesystem::path>& file) {
        add_text(command, name, "FILE", help, [&file](const std::string& text) {
            file = text;
        })->group(group);
    };
    add_file("--csv", "Export every value, a row for each component", share.csv);
    add_file("--obj", "Export the rays as lines", share.obj);
    if (command.get_name() == "show")
        add_file("--save-image", "Save the capture's image as .png, .exr or .pfm", share.save_image);
}

void check_exports(const ShareArguments& share) {
    if (share.csv) require_output(*share.csv, ".csv");
    if (share.obj) require_output(*share.obj, ".obj");
    if (share.save_image) require_image_format(*share.save_image);
}

void write_exports(const ShareArguments& share, const Capture& capture, std::optional<int> sample) {
    if (share.save_image) save_picture(*share.save_image, capture);
    if (share.csv) write_file(*share.csv, export_csv(capture, sample));
    if (share.obj) write_file(*share.obj, export_obj(capture, sample));
}

} // namespace raystack::cli
