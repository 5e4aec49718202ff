#include "model/session.h"

#include "compile/camera.h"
#include "files/files.h"
#include "scene/identical.h"

#include <algorithm>
#include <utility>

namespace raystack::gui {

Session::Session(const WorkerCommand& command)
    : render_(command), files_(std::make_unique<Files>(*this, command.program)) {
    connect(&document_, &Document::replaced, this, [this] {
        program_.close();
        exhibit_.show(nullptr);
        picks_ = {};
        picker_.clear();
        render_.clear();
        focus_ = {};
        omissions_.clear();
        show_document(true);
    });
    connect(&document_, &Document::edited, this, [this](const SceneDelta& delta) {
        if (!delta.nodes.in_place()) follow_nodes(delta.nodes);
        show_document(delta.changes_film());
    });
    connect(&document_, &Document::refused, this, &Session::warned);
    connect(&document_, &Document::standing_changed, this, &Session::tell_of_omissions, Qt::QueuedConnection);
    connect(&render_, &LiveRender::changed, this, &Session::tell_of_omissions);
    connect(&render_, &LiveRender::changed, this, &Session::picture_changed);
    connect(&exhibit_, &Exhibit::picture_changed, this, &Session::picture_changed);
    connect(&exhibit_, &Exhibit::moved, this, &Session::pick_changed);
    connect(&picker_, &Picker::moved, this, &Session::pick_changed);
    connect(&program_, &Program::found, this, &Session::land_on);
    connect(&program_, &Program::warned, this, &Session::warned);
    connect(&render_, &LiveRender::warned, this, &Session::warned);
    connect(&render_, &LiveRender::hindered, this,
            [this] { emit noted(message_of(render_.hindrance()->failure)); });
    connect(&text_editor_, &TextEditor::warned, this, &Session::warned);
    follow_kernel();
}

Session::~Session() = default;

void Session::open(const std::filesystem::path& path, const SceneAdjustment& adjust) {
    files_->opener.open(path, adjust);
}

void Session::debug(const ProgramSpec& spec) {
    files_->opener.reading().cancel();
    files_->opener.forget_origin();
    document_.reset(spec.target, nullptr);
    program_.start(spec);
}

const std::optional<std::filesystem::path>& Session::opening() const {
    return files_->opener.reading().file();
}

const Viewpoint& Session::camera() const {
    if (camera_) return *camera_;
    const std::optional<std::size_t> node = active_camera(*shown_);
    const Camera lens = node ? *shown_->nodes[*node].camera : Camera{};
    const Transform stand =
        node ? to_transform(document_.index().placement(*node).to_world) : framing(*shown_, lens);
    return camera_.emplace(Viewpoint{stand, lens, shown_->settings.width, shown_->settings.height});
}

void Session::set_focus(const Focus& focus) {
    if (std::exchange(focus_, focus) != focus) show_document(true);
}

QString Session::focus_note() const {
    QStringList notes;
    if (!focus_.isolated.empty()) notes << "Isolated (/ leaves)";
    if (!focus_.solo.empty()) notes << "Solo light (L leaves)";
    return notes.join(" · ");
}

void Session::restart_render() {
    render_.restart();
    refuse_unread_kernel();
}

void Session::save(const std::filesystem::path& path, const Encoder& encode) {
    files_->saver.write(path, encode);
}

/// What is added joins the focus, or it would seem to do nothing.
void Session::follow_nodes(const ListDelta<Node>& nodes) {
    for (std::vector<Id>* ids : {&focus_.isolated, &focus_.solo}) {
        std::erase_if(*ids, [&](const Id& id) { return !document_.index().find(id); });
        if (ids->empty() || !nodes.before.empty()) continue;
        for (const Listed<Node>& added : nodes.after) ids->push_back(added.item.id);
    }
}

/// Not during a drag, which may pass through a scale of zero.
void Session::tell_of_omissions() {
    if (document_.previewing() || !render_.can_capture()) return;
    const std::vector<std::string>& now = render_.picture()->frame.warnings;
    if (now == omissions_) return;
    const std::vector<std::string> told = std::exchange(omissions_, now);
    for (const std::string& warning : told)
        if (std::ranges::count(now, warning) == 0) emit withdrawn(warning);
    for (const std::string& warning : now)
        if (std::ranges::count(told, warning) == 0) emit warned(QString::fromStdString(warning));
}

void Session::show_document(bool restart) {
    const SharedScene before = std::exchange(
        shown_, kernel_.attach(document_.scene() ? shown_scene(document_.scene(), focus_) : nullptr));
    camera_.reset();
    restart = restart || (before && shown_ && !identical(before->kernel, shown_->kernel));
    if (restart && shown_ && render_.build().fault() && render_.build().halts(*shown_)) {
        render_.start(shown_); // the fault's records stay
    } else if (restart) {
        const std::optional<Pixel> saved_pick = shown_ ? exhibit_.marked() : std::nullopt;
        if (shown_) exhibit_.show(nullptr);
        picker_.invalidate();
        if (shown_) render_.start(shown_);
        if (saved_pick) picker_.pick(*saved_pick);
    } else {
        render_.restyle(shown_);
    }
    refuse_unread_kernel();
    emit shown_changed();
}

} // namespace raystack::gui
