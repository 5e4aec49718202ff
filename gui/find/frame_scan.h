#pragma once

#include "find/inquirer.h"

namespace raystack::gui {

/// The findings of the whole frame: a scan's, for a render; for a program, what its run found.
class FrameScan : public QObject {
    Q_OBJECT

public:
    FrameScan(Session& session, QObject* parent);

    bool can_scan() const { return inquirer_.can_ask_worker(); }
    /// From now on each finished render of this document is scanned too, as is any that flags a pixel.
    void start();
    void stop();
    bool scanning() const { return progress_.has_value(); }

    /// Without a scan, those of the capture on show.
    const std::vector<Finding>& findings() const;
    /// What has been looked at, and how much was found.
    QString status() const;
    bool is_clean() const { return whole_frame() && findings().empty(); }

Q_SIGNALS:
    void changed();

private:
    void follow_render();
    bool whole_frame() const;

    Session& session_;
    Inquirer inquirer_{session_};
    bool keeps_scanning_ = false;
    protocol::Revision revision_ = 0; ///< that was last scanned
    std::optional<double> progress_;
    std::optional<std::vector<Finding>> scanned_;
    bool complete_ = false;
};

} // namespace raystack::gui
