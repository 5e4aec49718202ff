#pragma once

#include "edit/delta.h"
#include "edit/scene_index.h"
#include "model/selection.h"

#include <QUndoStack>

#include <functional>

namespace raystack::gui {

/// Changes a copy of the scene. It may throw InputError, and then nothing is changed.
using Edit = std::function<void(Scene&)>;

/// The file that is open: its scene, the selection in it, and its history. An edit is any function of the
/// scene. What it changed is found by comparison, so there is one kind of undo step.
class Document : public QObject {
    Q_OBJECT
public:
    /// Older ones are forgotten, and with them any mesh that only they kept.
    static constexpr int most_steps = 1000;

    Document();
    ~Document() override;

    /// Where it was read from or last saved. Empty for a new scene.
    const std::filesystem::path& path() const { return path_; }

    /// Null while no file is open, or when the file is a capture.
    const SharedScene& scene() const { return scene_; }

    /// `scene` without the preview of a drag that is under way: what is saved.
    const SharedScene& committed_scene() const { return before_preview_ ? before_preview_ : scene_; }

    /// Names a point in the history. No other point, of this file or a later one, has the same.
    using State = std::uint64_t;
    State state() const;

    /// Whether closing it would lose something.
    bool modified() const { return scene_ && saved_ != state(); }

    /// That state is what `path` holds now. False, with no effect, if it belongs to an earlier file.
    bool mark_saved(State written, std::filesystem::path path);

    /// No state is known to be on disk.
    void mark_unsaved();

    /// Of `scene`, which must exist, and only until that changes.
    const SceneIndex& index() const;

    Selection& selection() { return selection_; }
    const Selection& selection() const { return selection_; }
    QUndoStack& history() { return history_; }
    bool has_forgotten_steps() const { return earliest_state() != first_state_; }

    /// Null if nothing is selected.
    const Node* active_node() const;

    /// For a step's label: the selected node's name, or how many there are.
    QString selection_name() const;

    /// Starts again, with no history and nothing selected.
    void reset(std::filesystem::path path, SharedScene scene);

    /// Whether a change is a step of its own, or becomes a part of the last one.
    enum class Joining { Apart, ToLast };

    /// One step of the history, unless it changes nothing. False if it was refused.
    bool edit(const QString& label, const Edit& change, Joining joining = Joining::Apart);

    /// An edit that returns the nodes that it added, which are then selected.
    void add(const QString& label, const std::function<std::vector<Id>(Scene&)>& change);

    /// For a drag. Each preview replaces the last, so `change` meets the scene as it was before the first.
    /// `commit` makes one step of the last, and `cancel` leaves no trace. An edit or an undo cancels too.
    bool preview(const Edit& change);
    void commit(const QString& label, Joining joining = Joining::Apart);
    void cancel();
    bool previewing() const { return before_preview_ != nullptr; }

    /// Fills in assets that have been loaded, which is not an edit: the history does not change.
    void supply(const Edit& fill);

Q_SIGNALS:
    void replaced();
    /// The path, the state or the saved state may be another.
    void standing_changed();
    void edited(const raystack::SceneDelta& delta);
    void refused(const QString& why);

private:
    class Step;
    struct Outcome {
        SharedScene scene;
        SceneDelta delta;
    };

    std::optional<Outcome> attempt(const Scene& base, const Edit& change);
    void adopt(SharedScene scene, const SceneDelta& delta);
    void adopt(SharedScene scene);
    void follow_history();
    State earliest_state() const;

    std::filesystem::path path_;
    State newest_state_ = 0;
    State first_state_ = 0;
    std::optional<State> saved_ = 0;
    SharedScene scene_;
    SharedScene before_preview_;
    mutable std::optional<SceneIndex> index_;
    Selection selection_;
    QUndoStack history_;
};

} // namespace raystack::gui
