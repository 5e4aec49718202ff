#pragma once

#include "worker/failure.h"

#include <QObject>
#include <QThreadPool>

#include <functional>

namespace raystack::gui {

/// Runs work off the UI thread, one piece at a time and in order. Destroying it waits for all the work, so
/// that quitting cannot lose a save, but drops the sequels.
class Errands : public QObject {
public:
    /// What to do next, back on the UI thread. May be empty.
    using Sequel = std::function<void()>;

    Errands() { pool_.setMaxThreadCount(1); }

    /// If the work throws, `failed` is its sequel.
    void run(const std::function<Sequel()>& work, const std::function<void(const Failure&)>& failed = {});

    /// Once the work so far and its sequels are done.
    void after(const Sequel& sequel);

private:
    QThreadPool pool_;
};

} // namespace raystack::gui
