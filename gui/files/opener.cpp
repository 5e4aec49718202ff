#include "files/opener.h"

#include "compile/camera.h"
#include "edit/additions.h"
#include "files/file_names.h"
#include "files/files.h"
#include "format/carried_scene.h"
#include "model/session.h"

namespace raystack::gui {
namespace {

namespace fs = std::filesystem;
using Origin = UserKernel::Origin;

bool is_in_folder(const fs::path& file, const fs::path& folder) {
    std::error_code ignored;
    return fs::equivalent(fs::weakly_canonical(file, ignored).parent_path(), folder, ignored);
}

/// Where the renderer would put one, so the film is the same, and the view stays when things move.
void give_camera(Scene& scene) {
    if (!active_camera(scene)) add_camera(scene, {}, framing(scene, {}));
}

} // namespace

/// Found out on the reading thread.
struct Opener::Findings {
    bool bundled = false;
    bool adjusted = false;
};

Opener::Opener(Session& session, const fs::path& worker_program)
    : session_(session), reading_(worker_program) {
    connect(&reading_, &Reading::changed, &session, &Session::opening_changed);
}

void Opener::start_new() {
    reading_.cancel();
    forget_origin();
    Loaded loaded{starter_scene()};
    replace_document({}, loaded);
    emit session_.opened();
}

void Opener::open(const fs::path& path, const SceneAdjustment& adjust, const Outcome& outcome) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(path, ignored);
    read({path}, whole, adjust, outcome, [this, whole](Loaded& loaded) {
        replace_document(whole, loaded);
        session_.files().watch.follow(loaded.fingerprint);
        if (!bundled_) session_.files().recent.add(whole);
        emit session_.opened();
    });
}

void Opener::recover(const RecoveryFile& recovery) {
    read({recovery.file}, recovery.original, {}, {}, [this, recovery](Loaded& loaded) {
        replace_document(recovery.original, loaded);
        session_.document().mark_unsaved();
        session_.files().watch.follow(recovery.fingerprint);
        session_.files().autosave.take_over(recovery.file);
        emit session_.opened();
        emit session_.noted("Recovered the unsaved changes to " + name_of_file(recovery.original));
    });
}

void Opener::reload(Assets assets) {
    Document& document = session_.document();
    const fs::path path = document.path();
    const SharedScene known = assets == Assets::Keep ? document.scene() : nullptr;
    read({path, known}, path, adjust_, {}, [this, &document, path](Loaded& loaded) {
        const QString name = name_of_file(path);
        if (!loaded.has_scene()) return announce(loaded);
        session_.kernel().take_from(loaded.scene, loaded.capture ? Origin::Capture : Origin::Reloaded);
        if (!document.edit("Reload " + name, [&](Scene& scene) { scene = std::move(loaded.scene); })) return;
        emit session_.kernel().changed();
        document.mark_saved(document.state(), path);
        session_.files().watch.follow(loaded.fingerprint);
        emit reloaded();
        emit session_.noted("Reloaded " + name);
        announce(loaded);
    });
}

void Opener::forget_origin() {
    bundled_ = adjusted_ = false;
    adjust_ = {};
}

void Opener::read(ReadJob job, const fs::path& origin, const SceneAdjustment& adjust, const Outcome& outcome,
                  const std::function<void(Loaded&)>& adopt) {
    const auto findings = std::make_shared<Findings>();
    job.finish = [findings, origin, adjust, examples = examples_, role = role_of(job.file)](Loaded& loaded) {
        findings->bundled = is_in_folder(origin, examples);
        if (loaded.capture) return;
        if (adjust) {
            const Scene as_read = loaded.scene;
            adjust(loaded.scene);
            findings->adjusted = loaded.scene != as_read;
            loaded.pixel = matching_pixel(loaded.pixel, as_read.settings, loaded.scene.settings);
        }
        if (role == FileRole::Model) give_camera(loaded.scene);
    };
    const auto done = [=, this, asked_at = session_.document().state()](Loaded& read) {
        const auto proceed = [=, this, loaded = std::make_shared<Loaded>(std::move(read))] {
            bundled_ = findings->bundled;
            adjusted_ = findings->adjusted;
            adjust_ = adjust;
            adopt(*loaded);
            if (findings->adjusted)
                emit session_.noted(
                    "The command line's flags changed this scene. Save writes them into the file.");
            if (outcome) outcome(nullptr);
        };
        if (guard_ && session_.document().state() != asked_at)
            guard_(proceed);
        else
            proceed();
    };
    reading_.start(job, done, [this, outcome](const Failure& failure) {
        emit session_.failed(failure);
        if (outcome) outcome(failure);
    });
}

void Opener::replace_document(const fs::path& path, Loaded& loaded) {
    session_.kernel().take_from(loaded.scene, loaded.capture ? Origin::Capture : Origin::Opened);
    session_.document().reset(
        path, loaded.has_scene() ? std::make_shared<const Scene>(std::move(loaded.scene)) : nullptr);
    if (loaded.capture) session_.show_saved(loaded.capture);
    announce(loaded);
    if (loaded.pixel) session_.pick(*loaded.pixel);
}

void Opener::announce(const Loaded& loaded) {
    if (const SharedScene& scene = session_.document().scene())
        session_.files().assets.note_failures(*scene, loaded.unreadable);
    for (const std::string& warning : loaded.warnings) emit session_.warned(QString::fromStdString(warning));
}

} // namespace raystack::gui
