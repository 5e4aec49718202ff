#include "files/relink_dialog.h"

#include "edit/parameter_edits.h"
#include "files/asset_loader.h"
#include "files/file_dialogs.h"
#include "files/file_names.h"
#include "style/label.h"
#include "style/text.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

namespace fs = std::filesystem;

/// Without the file's own name, which has a column.
QString trouble_with(const UnreadableFile& entry) {
    const std::string prefix = entry.file.string() + ": ";
    return shown_text(entry.cause.starts_with(prefix) ? entry.cause.substr(prefix.size()) : entry.cause);
}

} // namespace

RelinkDialog::RelinkDialog(AssetLoader& assets, fs::path folder, QWidget& parent)
    : QDialog(&parent), assets_(assets), folder_(std::move(folder)), list_(new QTreeWidget) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Relink Missing Files");
    auto* advice = new Label("relink.advice", Tone::Dim);
    advice->setText("Locate one file, and the others are looked for beside it and in the folders below.");
    list_->setObjectName("relink.files");
    list_->setHeaderLabels({"File", "Expected in", "Trouble"});
    list_->setRootIsDecorated(false);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    list_->header()->resizeSection(1, 260);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* locate = buttons->addButton("&Locate…", QDialogButtonBox::ActionRole);
    locate->setObjectName("relink.locate");
    locate->setToolTip("Choose the file that takes the selected one's place");
    QPushButton* retry = buttons->addButton("&Try Again", QDialogButtonBox::ActionRole);
    retry->setObjectName("relink.retry");
    retry->setToolTip("Read them all again from where they are expected");

    auto* column = new QVBoxLayout(this);
    column->addWidget(advice);
    column->addWidget(list_);
    column->addWidget(buttons);
    locate->setDefault(true);
    resize(760, 280);

    connect(locate, &QPushButton::clicked, this, &RelinkDialog::locate);
    connect(list_, &QTreeWidget::itemDoubleClicked, this, &RelinkDialog::locate);
    connect(retry, &QPushButton::clicked, this, [this, advice] {
        assets_.retry();
        advice->setText("Those that stay in the list still cannot be read.");
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&assets, &AssetLoader::missing_changed, this, &RelinkDialog::follow_assets);
    follow_assets();
}

void RelinkDialog::follow_assets() {
    list_->clear();
    for (const UnreadableFile& entry : assets_.missing()) {
        auto* row =
            new QTreeWidgetItem(list_, {name_of_file(entry.file),
                                        shown_text(entry.file.parent_path().string()), trouble_with(entry)});
        for (int column = 0; column < row->columnCount(); ++column)
            row->setToolTip(column, plain_tooltip(row->text(column)));
    }
    list_->setCurrentItem(list_->topLevelItem(0));
    if (assets_.missing().empty()) accept();
}

void RelinkDialog::locate() {
    if (list_->currentItem() == nullptr) return;
    const fs::path lost = assets_.missing().at(list_->currentIndex().row()).file;
    const QString filter = role_of(lost) == FileRole::Model ? name_filter("Models", {FileRole::Model})
                                                            : name_filter("Images", image_extensions());
    choose_file_to_read(*this, "Locate " + name_of_file(lost), folder_, {filter},
                        [this, lost](const fs::path& found) {
                            folder_ = found.parent_path();
                            assets_.relink(lost, found);
                        });
}

} // namespace raystack::gui
