#pragma once

#include <QString>

#include <exception>

namespace raystack::gui {

/// An exception on its way to another thread. Its type decides the exit code, as in support/error.h.
using Failure = std::exception_ptr;

QString message_of(const Failure& failure);

} // namespace raystack::gui
