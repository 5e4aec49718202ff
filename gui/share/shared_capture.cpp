#include "share/shared_capture.h"

#include "capture/capture_file.h"
#include "files/files.h"
#include "format/kernel_sources.h"
#include "format/packed_scene.h"
#include "report/shell_words.h"
#include "style/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack::gui {
namespace {

/// Rather than from a file, whose own sources, image and seed are then the right ones.
bool is_of_the_render(Session& session) {
    const std::optional<Fault>& fault = session.render().build().fault();
    if (fault && fault->capture == session.inspection().analysed()) return true;
    return session.shown() && session.inspection().analysed() != session.exhibit().capture() &&
           !session.inspection().capture()->program;
}

/// How many a render needs to come to the capture's last. That of a fault holds only the one.
int samples_behind(const Capture& capture) {
    const int last = capture.tracks.empty() ? 0 : capture.tracks.back().sample.value_or(0);
    return std::max(last + 1, static_cast<int>(capture.tracks.size()));
}

std::string probe_command(const ProgramSpec& spec, const Capture& capture) {
    const QStringList choice{"--terms", QString::fromStdString(capture.program->request)};
    std::vector<std::string> words;
    for (const QString& assignment : spec.assignments()) words.push_back(assignment.toStdString());
    if (!words.empty()) words.insert(words.begin(), "env");
    words.emplace_back("raystack");
    for (const QString& word : spec.command(choice)) words.push_back(word.toStdString());
    return shell_line({"cd", spec.folder}) + " && " + shell_line(words);
}

QString why_file_differs(Session& session) {
    if (session.document().path().empty())
        return "The scene has no file yet: save it as untitled.rscene first.";
    if (session.document().modified()) return "The scene has unsaved edits, which this command will not see.";
    if (session.files().opener.adjusted())
        return "Flags given to the editor changed the scene: add them to this command, or save the scene "
               "first.";
    if (session.focus() != Focus{})
        return "Isolate and Solo are not in the file, so this command renders it all.";
    return {};
}

} // namespace

Encoder capture_encoder(Session& session, bool with_scene) {
    const bool rendered = is_of_the_render(session);
    return [shown = session.inspection().analysed(), rendered, with_scene, scene = session.shown(),
            picture = session.picture()] {
        Capture capture = shown->capture;
        if (!with_scene) capture.packed_scene.clear();
        if (!rendered) return encode_capture(capture);
        capture.seed = scene->settings.seed;
        if (picture && !picture->frame.preview)
            capture.image = to_saved_image(*picture->frame.image, picture->frame.samples,
                                           picture->look.exposure, picture->look.tone_map);
        if (with_scene) {
            Scene packed = *scene;
            packed.settings.spp = samples_behind(capture);
            capture.packed_scene = pack_scene(packed);
        }
        return encode_capture(with_kernel_sources(std::move(capture)));
    };
}

std::optional<std::uint32_t> seed_of(Session& session) {
    return is_of_the_render(session) ? session.shown()->settings.seed : session.inspection().capture()->seed;
}

Reproduction reproduction_of(Session& session) {
    const Capture& capture = *session.inspection().capture();
    const std::filesystem::path& path = session.document().path();
    std::string command;
    QString caveat;
    if (session.program().active() && capture.program) {
        command = probe_command(session.program().spec(), capture);
        if (capture.program->frame)
            caveat = "This was one frame of many; the command captures from the first on.";
    } else if (session.shown() && capture.pixel) {
        command =
            fmt::format("raystack trace {} --pixel {},{} --spp {} --device {}",
                        shell_word(path.empty() ? "untitled.rscene" : path), capture.pixel->x,
                        capture.pixel->y, samples_behind(capture), capture.device == "cuda" ? "auto" : "cpu");
        if (session.shown()->kernel.allowed) command += " --allow-kernel";
        if (session.kernel().stood_in_for() && is_of_the_render(session)) command += " --integrator path";
        caveat = why_file_differs(session);
    } else {
        command = shell_line({"raystack", "show", path});
    }
    if (const Track* track = session.inspection().track();
        track != nullptr && track->sample && !capture.program)
        command += fmt::format(" --sample {}", *track->sample);
    return {(caveat.isEmpty() ? "" : "# " + caveat + "\n") + QString::fromStdString(command), caveat};
}

} // namespace raystack::gui
