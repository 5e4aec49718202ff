#pragma once

#include "fields/value_field.h"

class QPushButton;

namespace raystack::gui {

/// Opens a file dialog, which starts beside `near`, and returns at once.
void ask_for_file(QWidget* parent, const QString& title, FileKind kind, const std::filesystem::path& near,
                  const std::function<void(const std::filesystem::path&)>& chosen);

/// A button with the file's name, which chooses another. If the file is missing, it says so and offers to
/// relink it.
class PathField : public ValueField {
public:
    explicit PathField(const Binding& bound);
    void interrupt() override;

private:
    void follow_state() override;
    void resizeEvent(QResizeEvent* event) override;
    void choose();

    QPushButton* button_;
    QWidget* missing_;
};

} // namespace raystack::gui
