#pragma once

#include "look/source_view.h"
#include "panels/panel.h"

class QComboBox;

namespace raystack::gui {

class Session;

/// The source around the selected step, with the values that its bounce has recorded so far. It also shows
/// the kernel as it is now, with the compiler's messages: on request, and while there is no capture.
class SourcePanel : public Panel {
    Q_OBJECT
public:
    explicit SourcePanel(Session& session);

    /// Comes forward with that line of the kernel, or none for 0, until a step or a pixel is chosen.
    void show_kernel_at(const std::string& file, int line);

    /// The file and line that it shows, or would if it were in sight.
    std::optional<Site> place() const;
    /// Hands that place to the user's text editor.
    void open_in_editor(std::optional<int> line = {});

private:
    QString refresh(Change change);
    QString show_step();
    QString show_kernel(const Site& site);
    bool shows_kernel() const { return asked_ || inspection().capture() == nullptr; }
    void follow_kernel();
    std::map<int, SourceView::Notes> notes_in(const std::string& file) const;
    void go_to_line(int line);

    Session& session_;
    Label* place_;
    QComboBox* files_;
    SourceView* view_;
    std::optional<std::string> file_; ///< the capture's that is in the view
    std::optional<Site> asked_;       ///< of the kernel
    SourceAsset sources_;             ///< the kernel's, when last heard of
};

} // namespace raystack::gui
