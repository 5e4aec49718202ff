#pragma once

#include "model/inspection.h"

#include <QWidget>

class QSpinBox;
class QToolButton;

namespace raystack::gui {

class Label;

/// Steps through a capture's samples, and says which thread ran the selected one.
class SampleChooser : public QWidget {
public:
    explicit SampleChooser(Inspection& inspection);

private:
    QToolButton* make_stepper(const QString& name, int step);
    void show_track();

    Inspection& inspection_;
    QSpinBox* index_;
    QToolButton* previous_;
    QToolButton* next_;
    Label* title_;
    Label* thread_;
};

} // namespace raystack::gui
