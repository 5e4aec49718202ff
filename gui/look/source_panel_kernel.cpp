// The Source panel's part in writing a kernel: its text as it is now, and the way to the user's editor.
#include "look/source_panel.h"

#include "files/file_names.h"
#include "format/kernel_sources.h"
#include "model/session.h"
#include "style/label.h"
#include "style/text.h"
#include "window/dock.h"

#include <QComboBox>

#include <algorithm>

namespace raystack::gui {
namespace {

const SourceFile* file_among(const SourceAsset& sources, const std::string& path) {
    if (!sources) return nullptr;
    const auto found = std::ranges::find(sources->data.files, path, &SourceFile::path);
    return found != sources->data.files.end() ? &*found : nullptr;
}

/// One of the renderer's, which a compiler names by what follows "include/".
const OwnSource* built_in_source(const std::string& path) {
    for (const OwnSource& own : own_sources())
        if (path.ends_with(own.file) || own.file.ends_with("/" + path)) return &own;
    return nullptr;
}

} // namespace

void SourcePanel::show_kernel_at(const std::string& file, int line) {
    asked_ = Site{{}, file, line};
    request_refresh(Change::Capture);
    reveal_dock_of(*this);
}

void SourcePanel::follow_kernel() {
    if (sources_ == session_.kernel().sources()) return;
    sources_ = session_.kernel().sources();
    asked_.reset();
    files_->clear();
    for (const SourceFile& source : sources_ ? sources_->data.files : std::vector<SourceFile>())
        files_->addItem(name_of_file(source.path));
    if (shows_kernel() || !file_) request_refresh(Change::Capture);
}

QString SourcePanel::show_kernel(const Site& site) {
    const SourceFile* source = file_among(sources_, site.file);
    const OwnSource* own = built_in_source(site.file);
    if (source == nullptr && own == nullptr) return shown_place(site) + " is not among the kernel's files.";
    view_->set_text(source != nullptr ? source->text : own->text);
    place_->setText(site.line > 0 ? shown_place(site) : name_of_file(site.file));
    place_->setToolTip(plain_tooltip(shown_text(site.file)));
    files_->setVisible(sources_ && sources_->data.files.size() > 1);
    files_->setCurrentIndex(source != nullptr ? static_cast<int>(source - sources_->data.files.data()) : -1);

    std::map<int, SourceView::Notes> notes;
    if (const std::optional<BuildReport>& report = session_.render().build().report()) {
        for (const Diagnostic& found : report->diagnostics) {
            if (found.file != site.file) continue;
            QString& note = found.is_error ? notes[found.line].finding : notes[found.line].values;
            if (note.isEmpty()) note = shown_text(found.message);
        }
    }
    view_->annotate(std::move(notes), site.line);
    return {};
}

void SourcePanel::open_in_editor(std::optional<int> line) {
    const std::optional<Site> site = place();
    if (!site) return;
    const bool of_program = !shows_kernel() && inspection().capture()->program;
    const bool of_kernel = file_among(sources_, site->file) != nullptr;
    std::filesystem::path file = site->file;
    if (of_program && session_.program().active()) file = session_.program().spec().folder / file;
    if (of_kernel && session_.kernel().packed())
        emit session_.warned(name_of_file(file) +
                             " is packed in the capture, and is no file of yours to edit.");
    else if (!of_program && !of_kernel && built_in_source(site->file) != nullptr)
        emit session_.warned(
            name_of_file(file) +
            " is built in. Render > New Kernel from gives you a tracer of your own to edit.");
    else
        session_.text_editor().open(file, line.value_or(site->line));
}

} // namespace raystack::gui
