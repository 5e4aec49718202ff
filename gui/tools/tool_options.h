#pragma once

#include <QObject>

#include <optional>

namespace raystack::gui {

enum class Motion { Move, Rotate, Scale };
enum class Space { World, Local };

/// What a click in the Render view does. In the 3D view it always selects.
enum class RenderTool { Probe, Select, Region };

/// The choices that both views share.
class ToolOptions : public QObject {
    Q_OBJECT
public:
    struct State {
        RenderTool render_tool = RenderTool::Probe;
        std::optional<Motion> gizmo = Motion::Move;
        Space space = Space::World;
        bool overlays = true;    ///< the grid, icons, outlines and gizmo
        bool see_through = true; ///< the 3D view looks through the backs of walls
        bool rays = true;        ///< the 3D view draws the inspected sample's
        bool other_rays = false; ///< and some other samples' too
    };

    const State* operator->() const { return &state_; }

    template <class Member>
    const Member& get(Member State::* member) const {
        return state_.*member;
    }

    template <class Member, class Given>
    void set(Member State::* member, Given value) {
        if (state_.*member == value) return;
        state_.*member = value;
        emit changed();
    }

Q_SIGNALS:
    void changed();

private:
    State state_;
};

} // namespace raystack::gui
