// ThreadSanitizer cannot see the lock on the event queue of a Qt that was built without it. This takes one
// that it can see, wherever a call is queued to or from a RenderLink and wherever one is delivered. The
// linker's --wrap sends those calls here.
#include "worker/render_link.h"

#include <mutex>

namespace {

std::recursive_mutex queue;

bool before_delivery(void** /*event*/) {
    const std::scoped_lock lock(queue);
    return false;
}

const bool registered = QInternal::registerCallback(QInternal::EventNotifyCallback, before_delivery);

} // namespace

/// Nor can it see how Qt guards its own memory and descriptors.
extern "C" const char* __tsan_default_suppressions() {
    return "called_from_lib:libQt6Core.so\n";
}

using Activate = void(QObject*, const QMetaObject*, int, void**);
using Invoke = bool(QObject*, QtPrivate::QSlotObjectBase*, Qt::ConnectionType, void*);
Activate real_activate asm("__real_" RAYSTACK_ACTIVATE), wrapped_activate asm("__wrap_" RAYSTACK_ACTIVATE);
Invoke real_invoke asm("__real_" RAYSTACK_INVOKE), wrapped_invoke asm("__wrap_" RAYSTACK_INVOKE);

void wrapped_activate(QObject* sender, const QMetaObject* type, int signal, void** arguments) {
    std::unique_lock lock(queue, std::defer_lock);
    if (type == &raystack::gui::RenderLink::staticMetaObject) lock.lock();
    real_activate(sender, type, signal, arguments);
}

bool wrapped_invoke(QObject* receiver, QtPrivate::QSlotObjectBase* call, Qt::ConnectionType how,
                    void* result) {
    const std::scoped_lock lock(queue);
    return real_invoke(receiver, call, how, result);
}
