#include "gui/kernel/kernel_desk.h"

#include "style/text.h"
#include "support/file.h"

#include <QSettings>
#include <QTest>

namespace raystack::test {

KernelDesk::KernelDesk() : kernel(folder.write("my $HOME; kernel.cu", flat_kernel)) {
    save_tint("0.25F");
    const std::filesystem::path script = folder.write(
        "an editor", "#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$0.new\" && mv \"$0.new\" \"$0.log\"\n");
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    gui::TextEditor::set_command('"' + gui::from_path(script) + "\" +{line} {file}");
    QObject::connect(&session.render(), &gui::LiveRender::built, &window, [this] { ++builds; });
}

KernelDesk::~KernelDesk() {
    QSettings().clear();
}

void KernelDesk::save_tint(std::string_view value) {
    write_file(folder / "tint.h", "\nconstexpr float tint = " + std::string(value) + ";\n");
}

void KernelDesk::wait_for_shade(float shade) {
    wait_until(
        [&] { return session.render().state() == gui::RenderState::Finished && this->shade() == shade; });
}

void KernelDesk::enter_value(const QString& id, const QString& text) {
    auto& field = find<QWidget>(id);
    click(field, field.rect().center());
    type(text);
    press(Qt::Key_Return);
}

void KernelDesk::double_click(QWidget& widget, QPoint position) {
    QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, widget.mapTo(&window, position));
}

std::string KernelDesk::edited() {
    const std::filesystem::path log = folder / "an editor.log";
    wait_until([&] { return std::filesystem::exists(log); });
    std::string arguments = read_file(log);
    std::filesystem::remove(log);
    return arguments;
}

} // namespace raystack::test
