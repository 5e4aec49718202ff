#pragma once

#include "model/session.h"

#include <QWidget>

class QComboBox;
class QStackedLayout;
class QTabWidget;
class QToolBar;
class QTreeWidget;

namespace raystack::gui {

class Label;
class ProgramOutput;

/// A program's state and output, the choice of its pictures, and what its Tracked arrays went through. For a
/// program's saved capture, all of that which the file holds.
class ProgramPanel : public QWidget {
    Q_OBJECT
public:
    explicit ProgramPanel(Session& session);

    void add_buttons(const QList<QAction*>& actions);

Q_SIGNALS:
    /// It has something to show that no other panel has.
    void wants_attention();

private:
    void follow_program();
    void list_views();
    void follow_capture();
    void list_element();
    void pick_access(int row);

    Session& session_;
    QStackedLayout* pages_;
    QToolBar* buttons_;
    Label* status_;
    QComboBox* views_;
    QComboBox* elements_;
    QTabWidget* tabs_;
    ProgramOutput* output_;
    QTreeWidget* accesses_;
    QTreeWidget* movements_;
    SharedCapture listed_; ///< whose accesses those are
};

} // namespace raystack::gui
