#include "style/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>

namespace raystack::gui {
namespace {

/// Fusion greys a disabled icon, which does nothing to one that is grey already.
class FadingStyle : public QProxyStyle {
public:
    FadingStyle() : QProxyStyle("Fusion") {}

    QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap,
                                const QStyleOption* /*option*/) const override {
        if (mode != QIcon::Disabled) return pixmap;
        QPixmap faded = pixmap;
        QPainter painter(&faded);
        painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
        painter.fillRect(faded.rect(), with_alpha(Qt::black, 85));
        return faded;
    }
};

QPalette dark_palette() {
    QPalette palette(colors::control, colors::panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                            QPalette::HighlightedText, QPalette::ToolTipText}) {
        palette.setColor(role, colors::text);
        palette.setColor(QPalette::Disabled, role, colors::faint);
    }
    palette.setColor(QPalette::Base, colors::base);
    palette.setColor(QPalette::AlternateBase, colors::stripe);
    palette.setColor(QPalette::Highlight, colors::accent);
    palette.setColor(QPalette::PlaceholderText, colors::faint);
    palette.setColor(QPalette::Disabled, QPalette::Button, colors::base);
    palette.setColor(QPalette::Disabled, QPalette::Light, colors::base); // no etching under disabled text
    return palette;
}

QString style_sheet() {
    using namespace colors;
    QFile file(":/theme/dark.qss");
    QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char*, QColor>> names = {
        {"@gap", gap},         {"@base", base}, {"@panel", panel},     {"@header", header},
        {"@control", control}, {"@text", text}, {"@dim", dim},         {"@accent", accent},
        {"@good", good},       {"@bad", bad},   {"@warning", warning}, {"@selection", selection}};
    for (const auto& [name, color] : names) sheet.replace(name, color.name());
    return sheet;
}

} // namespace

QColor color_of(RayKind kind) {
    switch (kind) {
    case RayKind::Reflect: return {0x6c, 0xbc, 0xff};
    case RayKind::Refract: return {0x5f, 0xd6, 0xb4};
    case RayKind::Diffuse: return {0xf2, 0xc5, 0x6b};
    case RayKind::Shadow: return {0xc0, 0x9c, 0xf0};
    case RayKind::Unspecified: return {0xf0, 0x9c, 0xc0};
    default: return colors::text;
    }
}

QColor with_alpha(QColor color, int alpha) {
    color.setAlpha(alpha);
    return color;
}

QIcon themed_icon(const QString& name) {
    return QIcon(":/icons/" + name + ".svg");
}

QFont fixed_font() {
    QFont font(QStringList{"DejaVu Sans Mono", "monospace"});
    font.setStyleHint(QFont::Monospace);
    font.setPixelSize(12);
    return font;
}

QFont bold_font() {
    QFont font = QApplication::font();
    font.setBold(true);
    return font;
}

void apply_theme() {
    QFont font(QStringList{"DejaVu Sans", "sans-serif"});
    font.setPixelSize(12);
    QApplication::setStyle(new FadingStyle);
    QApplication::setFont(font);
    QApplication::setPalette(dark_palette());
    QApplication::setWindowIcon(themed_icon("raystack"));
    qApp->setStyleSheet(style_sheet());
}

} // namespace raystack::gui
