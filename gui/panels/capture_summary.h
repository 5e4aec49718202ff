#pragma once

#include "model/inspection.h"
#include "worker/picture.h"

#include <QWidget>

namespace raystack::gui {

class Label;

/// The captured pixel, its value, whether the replay is proven, and what went wrong in it.
class CaptureSummary : public QWidget {
public:
    explicit CaptureSummary(const Inspection& inspection);

    /// The swatch follows it, so that it matches the picture.
    void set_look(const std::optional<Look>& look);

private:
    void show_capture();
    void show_swatch();
    void show_verdict();
    void show_trouble(const AnalysedCapture& analysed);

    const Inspection& inspection_;
    std::optional<Look> look_;
    Label* swatch_;
    Label* pixel_;
    Label* origin_;
    Label* value_;
    Label* badge_;
    Label* trouble_;
};

} // namespace raystack::gui
