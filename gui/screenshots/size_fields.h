#pragma once

#include "scene/scene.h"

#include <QWidget>

class QCheckBox;
class QSpinBox;

namespace raystack::gui {

/// A width, a height and a sample count. The first two keep their ratio unless that is unlocked.
class SizeFields : public QWidget {
public:
    explicit SizeFields(const Settings& settings);

    QSize image_size() const;
    int samples() const;

private:
    /// Sets `other` to `factor` times `edited`. If that is out of range, `edited` gives way too.
    void keep_ratio(QSpinBox& edited, QSpinBox& other, double factor);

    QSpinBox* width_;
    QSpinBox* height_;
    QSpinBox* samples_;
    QCheckBox* locked_;
    double ratio_; ///< of width to height, when it was locked
};

} // namespace raystack::gui
