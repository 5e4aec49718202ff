#pragma once

#include "fields/section.h"
#include "model/live_render.h"

class QPushButton;

namespace raystack::gui {

class ChoiceBox;

/// The rows of the render settings that say which machine renders, and with which of its devices.
class DeviceSection : public Section {
public:
    explicit DeviceSection(LiveRender& render);

private:
    void follow_render();
    void list_devices();

    LiveRender& render_;
    QPushButton* machine_;
    ChoiceBox* box_;

    // A worker that was told to use the CPU never tries CUDA, so what an earlier one on that host found is
    // kept.
    std::string host_;
    std::vector<std::string> cards_;
    std::string why_not_cuda_;
};

} // namespace raystack::gui
