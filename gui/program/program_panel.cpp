#include "program/program_panel.h"

#include "program/element_views.h"
#include "program/program_output.h"
#include "style/label.h"
#include "style/text.h"

#include <QComboBox>
#include <QHeaderView>
#include <QStackedLayout>
#include <QTabWidget>
#include <QToolBar>
#include <QTreeWidget>

namespace raystack::gui {
namespace {

QTreeWidget* program_table(const char* id) {
    auto* table = new QTreeWidget;
    table->setObjectName(id);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setAlternatingRowColors(true);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->setColumnCount(4);
    table->header()->setStretchLastSection(false);
    table->header()->setSectionResizeMode(2, QHeaderView::Stretch);
    return table;
}

QComboBox* program_chooser(const char* id, const char* help) {
    auto* chooser = new QComboBox;
    chooser->setObjectName(id);
    chooser->setToolTip(help);
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    chooser->setMaximumWidth(220);
    chooser->setFocusPolicy(Qt::TabFocus);
    return chooser;
}

} // namespace

ProgramPanel::ProgramPanel(Session& session)
    : session_(session), pages_(new QStackedLayout(this)), buttons_(new QToolBar),
      status_(new Label("program_status")),
      views_(program_chooser("program_views", "What the Render view shows: an image, or a kernel's threads")),
      elements_(program_chooser("program_elements", "The element whose readers and writers are listed")),
      tabs_(new QTabWidget), output_(new ProgramOutput), accesses_(program_table("program_accesses")),
      movements_(program_table("program_movements")) {
    setAutoFillBackground(true);
    auto* invitation = new Label("placeholder", Tone::Dim);
    invitation->setText(
        "File > Debug Program runs your own CUDA program here. File > Examples has some broken ones.");
    invitation->setAlignment(Qt::AlignCenter);
    invitation->setWordWrap(true);
    invitation->setMargin(20);
    buttons_->setIconSize({16, 16});
    buttons_->setStyleSheet("QToolBar { background: transparent; padding: 0; }");
    buttons_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    status_->allow_clipping();
    tabs_->setObjectName("program_tabs");
    tabs_->addTab(output_, "Output");
    tabs_->addTab(accesses_, "Readers and Writers");
    tabs_->addTab(movements_, "Launch Shapes");
    tabs_->setCornerWidget(elements_);

    auto* content = new QWidget;
    auto* head = new QHBoxLayout;
    head->setContentsMargins(4, 4, 6, 0);
    head->setSpacing(6);
    head->addWidget(buttons_);
    head->addWidget(status_, 1);
    head->addWidget(views_);
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(head);
    column->addWidget(tabs_, 1);
    pages_->addWidget(invitation);
    pages_->addWidget(content);

    const Program& program = session.program();
    connect(&program, &Program::changed, this, &ProgramPanel::follow_program);
    connect(&program, &Program::printed, output_, &ProgramOutput::add);
    connect(&program, &Program::started, this, [this] {
        output_->clear();
        tabs_->setCurrentWidget(output_);
        listed_.reset();
    });
    connect(&session.document(), &Document::replaced, output_, &ProgramOutput::clear);
    connect(&session.exhibit(), &Exhibit::views_changed, this, &ProgramPanel::list_views);
    connect(&session.inspection(), &Inspection::capture_changed, this, &ProgramPanel::follow_capture);
    connect(views_, &QComboBox::activated, &session.exhibit(), &Exhibit::choose);
    connect(elements_, &QComboBox::activated, this, [this] {
        list_element();
        tabs_->setCurrentWidget(accesses_);
    });
    connect(accesses_, &QTreeWidget::clicked, this,
            [this](const QModelIndex& index) { pick_access(index.row()); });
    follow_capture();
}

void ProgramPanel::add_buttons(const QList<QAction*>& actions) {
    buttons_->addActions(actions);
}

void ProgramPanel::follow_program() {
    const Program& program = session_.program();
    const SharedCapture& shown = session_.exhibit().capture();
    pages_->setCurrentIndex(program.active() || (shown && shown->capture.program) ? 1 : 0);
    const QString status = program.active() ? program.status() : "saved capture";
    const QString name = shown_text(session_.document().path().filename().string());
    status_->setText(program.has_failed() ? status : name + " · " + status);
    output_->setPlaceholderText(program.active() ? "The program has printed nothing."
                                                 : "A capture does not hold what the program printed.");
    status_->setToolTip(plain_tooltip(status_->text()));
    status_->set_tone(program.has_failed() ? Tone::Bad : program.live() ? Tone::Good : Tone::Normal);
}

void ProgramPanel::list_views() {
    const Exhibit& exhibit = session_.exhibit();
    QStringList names, listed;
    for (const Exhibit::View& view : exhibit.views()) names << view.name;
    for (int index = 0; index < views_->count(); ++index) listed << views_->itemText(index);
    if (names != listed) {
        views_->clear();
        views_->addItems(names);
    }
    if (views_->currentIndex() != exhibit.chosen()) views_->setCurrentIndex(exhibit.chosen());
    views_->setVisible(names.size() > 1);
    follow_program();
}

/// The lists stay as they are while other threads of the same program are picked, from them or elsewhere.
void ProgramPanel::follow_capture() {
    const SharedCapture& shown = session_.inspection().analysed();
    const ProgramRun* run = shown && shown->capture.program ? &*shown->capture.program : nullptr;
    if (run != nullptr && listed_ && session_.program().active()) return;
    listed_ = run != nullptr && !(run->histories.empty() && run->movements.empty()) ? shown : nullptr;
    elements_->clear();
    if (listed_) {
        for (const ElementHistory& history : run->histories)
            elements_->addItem(shown_text(history.array) + QString("[%1]").arg(history.index));
        list_movements(*movements_, listed_->capture);
        list_element();
    }
    elements_->setVisible(elements_->count() > 1);
    tabs_->setTabVisible(tabs_->indexOf(accesses_), elements_->count() > 0);
    tabs_->setTabVisible(tabs_->indexOf(movements_), listed_ && !run->movements.empty());
    if (!listed_) return;
    tabs_->setCurrentWidget(elements_->count() > 0 ? accesses_ : movements_);
    emit wants_attention();
}

void ProgramPanel::list_element() {
    if (elements_->count() > 0)
        list_accesses(*accesses_, *listed_, listed_->capture.program->histories[elements_->currentIndex()]);
}

void ProgramPanel::pick_access(int row) {
    const QVariant place = accesses_->topLevelItem(row)->data(0, Qt::UserRole);
    if (!place.isValid() || !listed_ || !session_.program().active()) return;
    const Capture& capture = listed_->capture;
    const Access& access =
        capture.program->histories[elements_->currentIndex()].accesses[place.toULongLong()];
    session_.pick_thread(capture.launches[access.thread.launch].site.name,
                         index_in_launch(capture, access.thread), {.site = capture.sites[access.event.site]});
}

} // namespace raystack::gui
