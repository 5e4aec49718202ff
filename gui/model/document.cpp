#include "model/document.h"

#include "edit/assets.h"
#include "edit/items.h"
#include "report/text_report.h"
#include "support/error.h"

#include <utility>

namespace raystack::gui {

/// Holds the delta and the selection that lead to the other side of the step, whichever side that is.
class Document::Step : public QUndoCommand {
public:
    /// For a change that has been made already.
    Step(Document& document, const QString& label, SceneDelta delta, std::vector<Id> selected,
         Joining joining)
        : QUndoCommand(QString(label).replace('\n', ' ')), document_(document),
          across_(reversed(std::move(delta))), selected_(std::move(selected)),
          state_before_(document.state()), state_(++document.newest_state_), joining_(joining) {}

    State state_before() const { return state_before_; }
    State state() const { return state_; }

    int id() const override { return 0; }
    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = static_cast<const Step&>(*other);
        if (next.joining_ == Joining::Apart) return false;
        const Scene& now = *document_.scene_;
        across_ = difference(now, applied(applied(now, next.across_), across_));
        state_ = next.state_;
        return true;
    }

    void undo() override { cross(); }
    void redo() override {
        if (std::exchange(pushed_, true)) cross();
    }

private:
    void cross() {
        document_.cancel();
        const std::vector<Id> selected = std::exchange(selected_, document_.selection_.ids());
        const SharedScene left = document_.scene_;
        document_.adopt(std::make_shared<const Scene>(applied(*left, across_)), across_);
        document_.selection_.set(selected);
        across_ = difference(*document_.scene_, *left); // with any assets that were supplied meanwhile
    }

    Document& document_;
    SceneDelta across_;
    std::vector<Id> selected_;
    State state_before_;
    State state_; ///< after it
    Joining joining_;
    bool pushed_ = false;
};

Document::Document() {
    history_.setUndoLimit(most_steps);
    connect(&history_, &QUndoStack::indexChanged, this, &Document::follow_history);
}

/// A history announces that it is empty as it is destroyed.
Document::~Document() {
    history_.disconnect(this);
}

Document::State Document::state() const {
    const auto* last = static_cast<const Step*>(history_.command(history_.index() - 1));
    return last != nullptr ? last->state() : earliest_state();
}

Document::State Document::earliest_state() const {
    const auto* first = static_cast<const Step*>(history_.command(0));
    return first != nullptr ? first->state_before() : first_state_;
}

bool Document::mark_saved(State written, std::filesystem::path path) {
    if (written < first_state_) return false;
    path_ = std::move(path);
    saved_ = written;
    history_.resetClean();
    follow_history();
    return true;
}

void Document::mark_unsaved() {
    saved_.reset();
    history_.resetClean();
    emit standing_changed();
}

/// The history can only mark its current step, and a save may end when that is no longer the one written.
void Document::follow_history() {
    if (saved_ == state()) history_.setClean();
    emit standing_changed();
}

const SceneIndex& Document::index() const {
    if (!index_) index_.emplace(*scene_);
    return *index_;
}

const Node* Document::active_node() const {
    return selection_.empty() ? nullptr : find_item(scene_->nodes, selection_.active());
}

QString Document::selection_name() const {
    const std::size_t count = selection_.ids().size();
    return QString::fromStdString(count == 1 ? printable(display_name(*active_node()))
                                             : raystack::counted(count, "object"));
}

void Document::reset(std::filesystem::path path, SharedScene scene) {
    selection_.set({});
    path_ = std::move(path);
    before_preview_.reset();
    index_.reset();
    scene_ = std::move(scene);
    saved_ = first_state_ = ++newest_state_;
    history_.clear();
    follow_history();
    emit replaced();
}

bool Document::edit(const QString& label, const Edit& change, Joining joining) {
    if (!scene_) return false;
    cancel();
    std::optional<Outcome> outcome = attempt(*scene_, change);
    if (!outcome) return false;
    if (outcome->delta.empty()) return true;
    std::vector<Id> selected = selection_.ids();
    adopt(outcome->scene, outcome->delta);
    history_.push(new Step(*this, label, std::move(outcome->delta), std::move(selected), joining));
    return true;
}

void Document::add(const QString& label, const std::function<std::vector<Id>(Scene&)>& change) {
    std::vector<Id> added;
    if (edit(label, [&](Scene& scene) { added = change(scene); })) selection_.set(added);
}

bool Document::preview(const Edit& change) {
    if (!scene_) return false;
    if (!before_preview_) before_preview_ = scene_;
    const std::optional<Outcome> outcome = attempt(*before_preview_, change);
    if (outcome) adopt(outcome->scene, outcome->delta);
    return outcome.has_value();
}

void Document::commit(const QString& label, Joining joining) {
    if (!before_preview_) return;
    SceneDelta delta = difference(*std::exchange(before_preview_, {}), *scene_);
    if (!delta.empty()) history_.push(new Step(*this, label, std::move(delta), selection_.ids(), joining));
}

void Document::cancel() {
    if (before_preview_) adopt(std::exchange(before_preview_, {}));
}

void Document::supply(const Edit& fill) {
    const auto filled = [&](Scene scene) {
        fill(scene);
        return std::make_shared<const Scene>(std::move(scene));
    };
    if (before_preview_) before_preview_ = filled(*before_preview_);
    if (scene_) adopt(filled(*scene_));
}

std::optional<Document::Outcome> Document::attempt(const Scene& base, const Edit& change) {
    try {
        Scene scene = base;
        change(scene);
        retire_stale_assets(base, scene);
        SceneDelta delta = difference(*scene_, scene);
        require_in_range(delta);
        return Outcome{std::make_shared<const Scene>(std::move(scene)), std::move(delta)};
    } catch (const InputError& error) {
        emit refused(QString::fromUtf8(error.what()));
        return std::nullopt;
    }
}

void Document::adopt(SharedScene scene, const SceneDelta& delta) {
    if (delta.empty()) return;
    if (!delta.nodes.in_place()) selection_.forget_removed(delta.nodes);
    if (index_ && !index_->follow(*scene, delta.nodes)) index_.reset();
    scene_ = std::move(scene);
    emit edited(delta);
}

void Document::adopt(SharedScene scene) {
    const SceneDelta delta = difference(*scene_, *scene);
    adopt(std::move(scene), delta);
}

} // namespace raystack::gui
