#include "files/file_banners.h"

#include "files/banner.h"
#include "files/file_commands.h"
#include "files/file_names.h"
#include "files/files.h"
#include "files/question.h"
#include "model/session.h"
#include "style/text.h"
#include "window/notice_bar.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

/// Offers each abandoned autosave in turn.
class RecoveryBanner : public Banner {
public:
    explicit RecoveryBanner(FileCommands& commands)
        : Banner("recovery", "history"), autosave_(commands.session().files().autosave) {
        add_button("recover", "Recover", "Open the scene with those changes",
                   [this, &commands] { commands.recover(*offered()); });
        add_button("delete", "Delete…", "Give those changes up for good", [this, &commands] {
            const RecoveryFile recovery = *offered();
            ask(commands.window(), "Delete Autosave",
                "Delete the unsaved changes to " + name_of_file(recovery.original) +
                    "? This cannot be undone.",
                {{"delete", "&Delete", QMessageBox::DestructiveRole,
                  [this, recovery] { autosave_.discard(recovery.file); }}});
        });
        add_button("later", "Later", "Keep them for File > Recover, or for the next start", [this] {
            put_off_.insert(offered()->file);
            follow();
        });
        connect(&autosave_, &Autosave::abandoned_changed, this, &RecoveryBanner::follow);
        connect(&commands, &FileCommands::recovery_requested, this, [this] {
            put_off_.clear();
            follow();
        });
    }

private:
    const RecoveryFile* offered() const {
        for (const RecoveryFile& recovery : autosave_.abandoned())
            if (!put_off_.contains(recovery.file)) return &recovery;
        return nullptr;
    }

    void follow() {
        const RecoveryFile* recovery = offered();
        if (recovery == nullptr) return show_text({});
        show_text(
            QString("%1 had unsaved changes when an editor ended. They were autosaved on %2.")
                .arg(name_of_file(recovery->original), recovery->written.toString("d MMM yyyy 'at' HH:mm")));
        setToolTip(recovery->original.empty() ? "" : plain_tooltip(shown_text(recovery->original.string())));
    }

    Autosave& autosave_;
    std::set<std::filesystem::path> put_off_;
};

Banner* make_change_banner(FileCommands& commands, NoticeBar& notices) {
    Document& document = commands.session().document();
    Files& files = commands.session().files();
    auto* banner = new Banner("changed", "warning");
    QPushButton* reload =
        banner->add_button("reload", "Reload", "Take the file's version. Undo brings yours back.",
                           [&files] { files.opener.reload(Opener::Assets::Keep); });
    QPushButton* save =
        banner->add_button("save", "Save", "Write the file again", [&commands] { commands.save(); });
    banner->add_button("keep", "Keep Mine", "Go on with the scene as it is here, unsaved",
                       [&files] { files.watch.keep_mine(); });

    const auto follow = [=, &document, &files] {
        const FileWatch::Change change = files.watch.change();
        if (change == FileWatch::Change::None) return banner->show_text({});
        const bool deleted = change == FileWatch::Change::Deleted;
        reload->setHidden(deleted);
        save->setHidden(!deleted);
        banner->show_text(document_name(document) +
                          (deleted               ? " has been deleted or moved on disk."
                           : document.modified() ? " has changed on disk, and has unsaved changes here."
                                                 : " has changed on disk."));
    };
    QObject::connect(&files.watch, &FileWatch::changed, banner, follow);
    QObject::connect(&document, &Document::standing_changed, banner, follow);
    QObject::connect(&files.opener, &Opener::reloaded, &notices, &NoticeBar::clear);
    return banner;
}

Banner* make_missing_banner(FileCommands& commands, NoticeBar& notices) {
    AssetLoader& assets = commands.session().files().assets;
    auto* banner = new Banner("missing", "link");
    banner->add_button("relink", "Relink…", "List the files, and say where they are now",
                       [&commands] { commands.ask_to_relink(); });
    banner->add_button("later", "Later", "File > Relink Missing Files lists them again",
                       [banner] { banner->hide(); });
    QObject::connect(&assets, &AssetLoader::missing_changed, banner,
                     [banner, &assets, &notices, before = std::vector<UnreadableFile>()]() mutable {
                         const std::vector<UnreadableFile>& now = assets.missing();
                         for (const UnreadableFile& old : std::exchange(before, now))
                             if (std::ranges::count(now, old) == 0) notices.withdraw(old.cause);
                         banner->show_text(
                             now.empty() ? ""
                             : now.size() == 1
                                 ? name_of_file(now.front().file) + " is missing or cannot be read."
                                 : counted(now.size(), "file") + " are missing or cannot be read.");
                     });
    return banner;
}

} // namespace

QWidget* make_file_banners(FileCommands& commands, NoticeBar& notices) {
    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new RecoveryBanner(commands));
    column->addWidget(make_change_banner(commands, notices));
    column->addWidget(make_missing_banner(commands, notices));
    return holder;
}

} // namespace raystack::gui
