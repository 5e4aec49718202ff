#pragma once

#include "edit/shown_scene.h"
#include "model/document.h"
#include "model/inspection.h"
#include "model/live_render.h"
#include "model/pick_history.h"
#include "model/picker.h"
#include "model/pinned_pixels.h"
#include "model/program.h"
#include "model/text_editor.h"
#include "model/user_kernel.h"
#include "worker/file_work.h"

#include <QObject>

namespace raystack::gui {

struct Files;

/// The editor without its widgets: a document, its render, the picked pixel and that pixel's capture.
class Session : public QObject {
    Q_OBJECT
public:
    explicit Session(const WorkerCommand& command);
    ~Session() override;

    Document& document() { return document_; }
    LiveRender& render() { return render_; }
    Inspection& inspection() { return inspection_; }
    Picker& picker() { return picker_; }
    Exhibit& exhibit() { return exhibit_; }
    Program& program() { return program_; }
    PinnedPixels& pins() { return pins_; }
    UserKernel& kernel() { return kernel_; }
    TextEditor& text_editor() { return text_editor_; }
    Files& files() { return *files_; }

    /// A scene, a model or a capture. What is open stays open until the file has been read, and if it fails.
    void open(const std::filesystem::path& path, const SceneAdjustment& adjust = {});

    /// Closes the document, without asking, and runs the program in its place.
    void debug(const ProgramSpec& spec);

    /// A capture from a file, with its picture. The document is its packed scene, or has none.
    void show_saved(const SharedCapture& capture);

    /// The file that is being read.
    const std::optional<std::filesystem::path>& opening() const;

    /// The scene that is rendered: the document's, within the focus, with placeholders for what is missing,
    /// and with its kernel's sources if they may run.
    const SharedScene& shown() const { return shown_; }

    /// The camera that `shown` is seen through, at the image's size. There must be a scene.
    const Viewpoint& camera() const;

    const Focus& focus() const { return focus_; }
    void set_focus(const Focus& focus);

    /// Reminds the user of what the focus leaves out. Empty if nothing.
    QString focus_note() const;

    /// What the Render view shows: the render, or what a program or a saved capture brings.
    const std::optional<Picture>& picture() const;

    /// The pixel that is marked in it.
    std::optional<Pixel> picked() const;

    /// Even if the integrator failed to compile or was stopped.
    void restart_render();

    /// Warns instead when no worker has, or will have, the film on screen.
    void pick(Pixel pixel, const Landing& landing = {});
    /// In a program: the thread with that index over the kernel's launch, on its grid.
    void pick_thread(const std::string& kernel, std::uint64_t index, const Landing& landing = {});
    /// A pick by the arrow keys.
    void nudge(Pixel pixel);
    /// To the pick before, with -1, or the one after, with 1.
    void retrace(int by);
    bool can_retrace(int by) const { return picks_.can_step(by); }
    /// Captures the finding's first occurrence, if need be, and selects its sample and step.
    void land_on(const Finding& finding);

    /// `encode` runs on another thread.
    void save(const std::filesystem::path& path, const Encoder& encode);

Q_SIGNALS:
    void shown_changed();
    void picture_changed();
    void pick_changed();
    void opening_changed();
    void opened();
    void saved(const std::filesystem::path& path);
    /// Worth a line in the Log, and no interruption.
    void noted(const QString& message);
    void warned(const QString& message);
    /// What was warned of holds no longer.
    void withdrawn(const std::string& warning);
    void failed(const raystack::gui::Failure& failure);

private:
    /// `restart` says whether the film is out of date.
    void show_document(bool restart);
    void follow_nodes(const ListDelta<Node>& nodes);
    void follow_kernel();
    void refuse_unread_kernel();
    void show_fault();
    void tell_of_omissions();
    bool capture_at(Pixel pixel, const Landing& landing);
    void land_in_program(const Finding& finding);

    Document document_;
    UserKernel kernel_{document_};
    TextEditor text_editor_;
    Focus focus_;
    SharedScene shown_;
    std::vector<std::string> omissions_; ///< what the user has been told that the render leaves out
    mutable std::optional<Viewpoint> camera_;
    LiveRender render_;
    Inspection inspection_;
    Picker picker_{render_, inspection_};
    Exhibit exhibit_;
    Program program_{render_, exhibit_, inspection_};
    PinnedPixels pins_{document_, render_};
    PickHistory picks_;
    std::unique_ptr<Files> files_;
};

} // namespace raystack::gui
