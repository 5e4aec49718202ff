// Colours C++ and CUDA.
#pragma once

#include <QColor>
#include <QStringList>

#include <vector>

namespace raystack::gui {

struct InkedSpan {
    qsizetype begin = 0;
    qsizetype length = 0;
    QColor ink;
};

/// For each line, whether it begins inside a block comment.
std::vector<bool> comment_states(const QStringList& lines);

/// They cover the whole line, in order.
std::vector<InkedSpan> inked_spans(const QString& line, bool in_comment);

} // namespace raystack::gui
