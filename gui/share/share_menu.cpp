#include "share/share_menu.h"

#include "files/file_commands.h"
#include "files/files.h"
#include "files/question.h"
#include "report/exports.h"
#include "screenshots/screenshots.h"
#include "share/report_picture.h"
#include "share/shared_capture.h"
#include "support/file.h"

#include <QClipboard>
#include <QGuiApplication>

namespace raystack::gui {
namespace {

namespace fs = std::filesystem;

/// "hall-480-270" and the extension.
fs::path suggested_name(Session& session, const std::string& extension) {
    std::string name = session.document().path().stem();
    if (name.empty()) name = "untitled";
    if (const std::optional<Pixel>& pixel = session.inspection().capture()->pixel) {
        const std::string place = "-" + std::to_string(pixel->x) + "-" + std::to_string(pixel->y);
        if (!name.ends_with(place)) name += place;
    }
    return name + extension;
}

/// What is saved is what was on screen when the entry was chosen.
void ask_to_save(FileCommands& commands, const QString& title, const char* extension, const Encoder& encode) {
    Session& session = commands.session();
    commands.ask_to_write(title, suggested_name(session, extension),
                          [&session, encode](const fs::path& path) { session.save(path, encode); });
}

/// The dialog asked about replacing the capture alone, so the PNG takes a name that is free.
fs::path free_png_beside(const fs::path& capture) {
    for (int number = 1;; ++number) {
        const std::string suffix = number == 1 ? "" : "-" + std::to_string(number);
        fs::path png = capture.parent_path() / (capture.stem().string() + suffix + ".png");
        if (!fs::exists(fs::symlink_status(png))) return png;
    }
}

void save_bug_report(FileCommands& commands) {
    Session& session = commands.session();
    const Shot shot{report_picture(session.picture() ? session.picture()->shown : QImage(), session.picked(),
                                   report_caption(session))};
    const auto write = [&session, shot](const fs::path& path, const Encoder& encode) {
        session.files().disk.run(
            [&session, shot, path, encode] {
                write_file(path, encode());
                const fs::path png = free_png_beside(path);
                write_file(png, encode_shot(shot, png));
                return [&session, path, png] {
                    emit session.saved(png);
                    emit session.saved(path);
                };
            },
            [&session](const Failure& failure) { emit session.failed(failure); });
    };
    const auto saving = [&](bool with_scene) {
        return [&commands, write, name = suggested_name(session, ".rcapture"),
                encode = capture_encoder(session, with_scene)] {
            commands.ask_to_write("Save Bug Report", name,
                                  [write, encode](const fs::path& path) { write(path, encode); });
        };
    };
    if (!session.shown()) return saving(false)();
    ask(commands.window(), "Save Bug Report",
        "Include the scene, with its meshes, textures and file names?\nWhoever gets the report can then "
        "render it, "
        "and click any pixel.",
        {{"with_scene", "&Include Scene", QMessageBox::AcceptRole, saving(true)},
         {"without_scene", "&Pixel Only", QMessageBox::AcceptRole, saving(false)}});
}

void add_export_menu(CommandMenu& menu, const Workbench& bench,
                     const CommandMenu::Obstacle& without_capture) {
    FileCommands& commands = bench.files;
    Session& session = bench.session;
    const auto add = [&](const ActionSpec& spec, const char* extension,
                         std::string (*write)(const Capture&)) {
        menu.add(
            spec,
            [&commands, &session, extension, write] {
                ask_to_save(commands, "Export", extension, [shown = session.inspection().analysed(), write] {
                    return write(shown->capture);
                });
            },
            without_capture);
    };
    add({"file.export_json",
         "Capture as &JSON…",
         {},
         "Save the samples, rays and values as raystack show --json prints them"},
        ".json", export_json);
    add({"file.export_csv",
         "Values as &CSV…",
         {},
         "Save every value for a spreadsheet, a row for each component"},
        ".csv", [](const Capture& capture) { return export_csv(capture); });
    add({"file.export_obj", "Paths as &OBJ…", {}, "Save the rays as lines, for Blender or any other viewer"},
        ".obj", [](const Capture& capture) { return export_obj(capture); });
    menu.addSeparator();
    menu.add(
        {"file.copy_command",
         "Copy Command &Line",
         "copy",
         "Copy the command that captures this pixel again",
         {"Ctrl+Alt+C"}},
        [&session, &screenshots = bench.screenshots] {
            const Reproduction reproduction = reproduction_of(session);
            QGuiApplication::clipboard()->setText(reproduction.command);
            emit screenshots.copied("Copied the command line");
            if (!reproduction.caveat.isEmpty()) emit session.warned(reproduction.caveat);
        },
        without_capture);
}

} // namespace

void add_share_entries(CommandMenu& menu, const Workbench& bench) {
    FileCommands& commands = bench.files;
    Session& session = bench.session;
    const CommandMenu::Obstacle without_capture = [&] {
        if (session.inspection().capture() == nullptr) return QString("Click a pixel first.");
        return QString(session.inspection().outdated() ? "The pixel is being captured again." : "");
    };
    menu.refresh_on(&session.inspection(), &Inspection::outdated_changed);
    const auto saving = [&](bool with_scene) {
        return [&, with_scene] {
            ask_to_save(commands, "Save Capture", ".rcapture", capture_encoder(session, with_scene));
        };
    };
    menu.add({"file.save_capture",
              "Save &Capture…",
              "save-capture",
              "Save the picture, and the picked pixel's rays, values and source lines, as a .rcapture",
              {"Ctrl+E"}},
             saving(false), without_capture);
    menu.add({"file.save_packed",
              "Save Capture &with Scene…",
              {},
              "Save a .rcapture that also holds the scene and its assets, so that any pixel can be clicked"},
             saving(true), [without_capture, without_scene = menu.without_scene()] {
                 return without_scene().isEmpty() ? without_capture() : without_scene();
             });
    menu.add(
        {"file.bug_report",
         "Save &Bug Report…",
         "bug",
         "Save a .rcapture, and a PNG with the pixel marked and captioned",
         {"Ctrl+Shift+B"}},
        [&] { save_bug_report(commands); }, without_capture);
    add_export_menu(*menu.add_menu({"file.export", "E&xport", {}, "Hand the capture to other programs"}),
                    bench, without_capture);
}

} // namespace raystack::gui
