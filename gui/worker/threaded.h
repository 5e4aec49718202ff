#pragma once

#include <QThread>

#include <utility>

namespace raystack::gui {

/// A QObject that lives on a thread of its own. It is reached through `post`, and answers with signals.
template <class Object>
class Threaded {
public:
    template <class... Arguments>
    explicit Threaded(Arguments&&... arguments) : object_(new Object(std::forward<Arguments>(arguments)...)) {
        object_->moveToThread(&thread_);
        QObject::connect(&thread_, &QThread::finished, object_, &QObject::deleteLater);
        thread_.start();
    }
    Threaded(const Threaded&) = delete;
    Threaded& operator=(const Threaded&) = delete;

    /// Runs what was posted first, so that quitting cannot lose a save.
    ~Threaded() {
        QMetaObject::invokeMethod(object_, [this] { thread_.quit(); });
        thread_.wait();
    }

    /// For connecting to its signals.
    const Object* sender() const { return object_; }

    /// Calls a member function on the object's thread, with copies of the arguments.
    template <class Method, class... Arguments>
    void post(Method method, Arguments... arguments) {
        QMetaObject::invokeMethod(object_, [object = object_, method, ... held = std::move(arguments)] {
            (object->*method)(held...);
        });
    }

private:
    QThread thread_;
    Object* object_;
};

} // namespace raystack::gui
