#include "model/clipboard.h"

#include "edit/fragment.h"
#include "format/scene_text.h"
#include "support/error.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace raystack::gui {
namespace {

/// Paths in the text start from the root, so they mean the same wherever it is pasted.
const std::filesystem::path notional_file = "/clipboard";

/// Keeps the assets, and writes the text only when it is asked for.
class CopiedNodes : public QMimeData {
public:
    explicit CopiedNodes(Scene fragment) : fragment_(std::move(fragment)) {}

    const Scene& fragment() const { return fragment_; }
    QStringList formats() const override { return {"text/plain"}; }

protected:
    QVariant retrieveData(const QString& /*format*/, QMetaType /*type*/) const override {
        try {
            return QString::fromStdString(format_scene(fragment_, notional_file));
        } catch (const InputError& error) {
            return QString::fromUtf8(error.what());
        }
    }

private:
    Scene fragment_;
};

Scene clipboard_scene() {
    const QClipboard* clipboard = QGuiApplication::clipboard();
    if (const auto* own = dynamic_cast<const CopiedNodes*>(clipboard->mimeData())) return own->fragment();
    const std::string text = clipboard->text().toStdString();
    if (text.find(scene_format_name) == std::string::npos)
        throw InputError("There is nothing to paste: copy some objects first, or the text of a scene.");
    try {
        return parse_scene(text, notional_file);
    } catch (const InputError& error) {
        throw InputError(error.cause(), "the clipboard", error.line());
    }
}

} // namespace

void copy_selection(const Document& document) {
    QGuiApplication::clipboard()->setMimeData(
        new CopiedNodes(extract_nodes(*document.scene(), document.selection().ids())));
}

void paste_into(Document& document) {
    document.add("Paste", [](Scene& scene) { return merge_scene(scene, clipboard_scene()); });
}

} // namespace raystack::gui
