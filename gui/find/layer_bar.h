#pragma once

#include "find/layers.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace raystack::gui {

class Label;

/// Above the Render view while a layer is open: which value, at which bounce and sample, on which scale.
class LayerBar : public QWidget {
public:
    LayerBar(Session& session, Layers& layers);

private:
    void follow();
    void list_names();
    void apply();

    Session& session_;
    Layers& layers_;
    Label* difference_;
    QComboBox* name_;
    QSpinBox* bounce_;
    QSpinBox* sample_;
    QCheckBox* logarithmic_;
};

} // namespace raystack::gui
