#pragma once

#include "jit/build_report.h"

#include <QListWidget>

namespace raystack::gui {

/// A compiler's errors, and then its warnings. It is as tall as they are, up to a limit, and hidden without
/// any.
class DiagnosticList : public QListWidget {
    Q_OBJECT
public:
    DiagnosticList();

    void show_diagnostics(std::vector<Diagnostic> diagnostics);

Q_SIGNALS:
    // Only of those that name a place.
    void chosen(const raystack::Diagnostic& diagnostic);
    /// By a double click or Enter.
    void opened(const raystack::Diagnostic& diagnostic);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit_height();

    std::vector<Diagnostic> diagnostics_;
};

} // namespace raystack::gui
