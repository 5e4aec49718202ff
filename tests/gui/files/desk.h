#pragma once

#include "files/file_commands.h"
#include "files/files.h"
#include "gui/workshop.h"

#include <QDialog>

namespace raystack::test {

constexpr std::string_view triangle_obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

/// The window, with the means to work its dialogs and banners.
class Desk : public Workshop {
protected:
    /// Opens the file with no question asked.
    void open(const std::filesystem::path& file);

    /// `room/room.rscene`, which uses `room/leaf.obj` twice, and `room/maps/red.png`.
    std::filesystem::path write_room();
    std::filesystem::path write_image(std::string_view name, const QColor& color);

    /// One edit, by keys, which leaves the ball that much further along X.
    void nudge_ball(char metres = '1');
    float ball_x() { return node("ball").transform.translation.x; }

    /// Waits for a file dialog, and types the path into it.
    void type_path(const std::filesystem::path& path);
    /// Waits for a message box, and returns its text.
    std::string question();
    /// Clicks that button of it.
    void answer(const QString& id);
    bool asking() { return window.findChild<QDialog*>() != nullptr; }

    /// Waits until that button is in sight, and clicks it.
    void push(const QString& id);
    void drop(const std::vector<std::filesystem::path>& dropped);

    /// Until no file is being read or written, and what follows from that has happened.
    void settle();
    void save();

    std::string title();
    gui::Files& files() { return session.files(); }
    gui::FileCommands& commands() { return find<gui::FileCommands>(); }

private:
    void wait_for_closing(QWidget& dialog);
};

/// The text with the first `from` replaced.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

} // namespace raystack::test
