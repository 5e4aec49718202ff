#pragma once

#include "gui/files/desk.h"
#include "screenshots/screenshots.h"

namespace raystack::test {

/// The window, with the means to take screenshots.
class Studio : public Desk {
protected:
    Studio();
    ~Studio() override;

    /// Until every screenshot so far is on disk.
    void wait_for_saves();

    /// Chooses that entry of the Screenshot menu, and saves under that name in the scratch folder.
    std::filesystem::path save_shot(const QString& entry, std::string_view name);
    QImage load(const std::filesystem::path& file);

    /// Of the film on screen, as a PFM, once the render has ended.
    std::string film();

    /// Runs a program of ours in the scratch folder, expects it to succeed, and returns what it printed.
    std::string run(const QString& program, const QString& arguments);

    gui::Screenshots& shots() { return window.screenshots(); }

    std::vector<std::filesystem::path> saved; ///< as the session announced them
};

} // namespace raystack::test
