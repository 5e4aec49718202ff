#include "screenshots/background_strip.h"

#include "files/file_names.h"
#include "screenshots/background_render.h"
#include "style/label.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace raystack::gui {

QWidget* make_background_strip(BackgroundRender& render) {
    auto* text = new Label("background.progress");
    text->allow_clipping();
    auto* bar = new QProgressBar;
    bar->setFixedSize(60, 6);
    bar->setTextVisible(false);
    auto* cancel = new QPushButton("Cancel");
    cancel->setObjectName("background.cancel");
    cancel->setToolTip("Stop this render, and save nothing");
    cancel->setFocusPolicy(Qt::NoFocus);
    QObject::connect(cancel, &QPushButton::clicked, &render, &BackgroundRender::cancel);

    auto* strip = new QWidget;
    auto* row = new QHBoxLayout(strip);
    row->setContentsMargins(0, 0, 12, 0);
    row->addWidget(text);
    row->addWidget(bar);
    row->addWidget(cancel);
    strip->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    strip->hide();

    QObject::connect(&render, &BackgroundRender::changed, strip, [=, &render] {
        const std::optional<BackgroundRender::Progress>& progress = render.progress();
        strip->setVisible(progress.has_value());
        if (!progress) return;
        constexpr int widest_name = 220;
        text->setText(QString("Rendering %1: %2 / %3")
                          .arg(text->fontMetrics().elidedText(name_of_file(progress->destination),
                                                              Qt::ElideMiddle, widest_name),
                               QString::number(progress->samples), QString::number(progress->total_samples)));
        bar->setRange(0, progress->total_samples);
        bar->setValue(progress->samples);
    });
    return strip;
}

} // namespace raystack::gui
