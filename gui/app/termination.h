#pragma once

#include <QSocketNotifier>

namespace raystack::gui {

/// Makes SIGTERM, SIGHUP and SIGINT end the event loop with no question asked, so that the last edits reach
/// the autosave. Destroying it then ends the process by that signal. A second signal ends it at once.
class OrderlyTermination {
public:
    OrderlyTermination();
    OrderlyTermination(const OrderlyTermination&) = delete;
    OrderlyTermination& operator=(const OrderlyTermination&) = delete;
    ~OrderlyTermination();

private:
    QSocketNotifier notifier_{QSocketNotifier::Read};
};

} // namespace raystack::gui
