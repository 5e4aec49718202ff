#include "panels/capture_summary.h"

#include "style/label.h"
#include "style/swatch.h"
#include "style/text.h"
#include "style/theme.h"

#include <QGridLayout>

namespace raystack::gui {
namespace {

constexpr int swatch_size = 38;

/// What its count counts.
QString noun_of(const Finding& finding) {
    if (finding.kind == FindingKind::ShapeDependent) return "element";
    if (finding.index) return "thread";
    return finding.sample ? "sample" : "pixel";
}

} // namespace

CaptureSummary::CaptureSummary(const Inspection& inspection)
    : inspection_(inspection), swatch_(new Label("swatch")), pixel_(new Label("pixel")),
      origin_(new Label("origin", Tone::Dim)), value_(new Label("pixel_value")), badge_(new Label("badge")),
      trouble_(new Label("trouble", Tone::Bad)) {
    pixel_->setFont(bold_font());
    origin_->allow_clipping();
    value_->setFont(fixed_font());
    value_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    value_->setToolTip("The mean of the pixel's samples, in linear RGB");
    value_->allow_clipping();
    trouble_->setWordWrap(true);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(10, 8, 10, 2);
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(3);
    grid->addWidget(swatch_, 0, 0, 2, 1);
    grid->addWidget(pixel_, 0, 1);
    grid->addWidget(origin_, 0, 2);
    grid->addWidget(badge_, 0, 3);
    grid->addWidget(value_, 1, 1, 1, 3);
    grid->addWidget(trouble_, 2, 0, 1, 4);
    grid->setColumnStretch(2, 1);
    connect(&inspection, &Inspection::capture_changed, this, &CaptureSummary::show_capture);
    connect(&inspection, &Inspection::outdated_changed, this, &CaptureSummary::show_verdict);
}

void CaptureSummary::set_look(const std::optional<Look>& look) {
    look_ = look;
    show_swatch();
}

void CaptureSummary::show_capture() {
    const Capture* capture = inspection_.capture();
    if (capture == nullptr) return;
    pixel_->setText(capture->pixel ? QString("Pixel %1, %2").arg(capture->pixel->x).arg(capture->pixel->y)
                                   : "Capture");
    const SampleView samples = inspection_.samples();
    const QString count = samples.noun() == "launch" ? QString("%1 launches").arg(samples.size())
                                                     : counted(samples.size(), shown_text(samples.noun()));
    QStringList origin{count, shown_text(capture->integrator), shown_text(capture->device).toUpper()};
    origin.removeAll("");
    origin_->setText(origin.join(" · "));
    origin_->setToolTip(plain_tooltip("Recorded by RayStack " + shown_text(capture->version) + " on " +
                                      shown_text(capture->device_name)));
    value_->show_text(capture->value ? shown_text(to_text(*capture->value)) : "");
    show_swatch();
    show_verdict();
    show_trouble(*inspection_.analysed());
}

void CaptureSummary::show_swatch() {
    const Capture* capture = inspection_.capture();
    swatch_->setVisible(capture != nullptr && capture->value);
    if (capture == nullptr || !capture->value) return;
    const QColor color = look_ ? shown_color(*capture->value, *look_) : shown_color(*capture->value);
    swatch_->setPixmap(swatch(color, swatch_size).pixmap(swatch_size));
}

void CaptureSummary::show_verdict() {
    const AnalysedCapture& analysed = *inspection_.analysed();
    const auto show = [&](const char* text, Tone tone, const QString& reason) {
        badge_->setText(text);
        badge_->set_tone(tone);
        badge_->setToolTip(plain_tooltip(reason));
    };
    const auto because = [&](const char* usual) {
        return analysed.verdict.empty() ? usual : shown_text(analysed.verdict);
    };
    if (inspection_.outdated()) {
        show("out of date", Tone::Warning, "The scene has changed since; the pixel will be captured again");
    } else if (!analysed.capture.verified) {
        show("not checked", Tone::Dim, because("This capture was not compared with a render"));
    } else if (*analysed.capture.verified) {
        show("✓ verified", Tone::Good, because("The replay gave the rendered pixel, bit for bit"));
    } else {
        show("✗ not verified", Tone::Bad,
             because("The replay differs from the rendered pixel, so these rays may not be the ones that "
                     "made it"));
    }
}

void CaptureSummary::show_trouble(const AnalysedCapture& analysed) {
    constexpr qsizetype most_lines = 3;
    QStringList lines;
    const std::optional<ProgramRun>& program = analysed.capture.program;
    if (analysed.capture.verified == false && !analysed.verdict.empty())
        lines << shown_text(analysed.verdict);
    if (program && !program->failure.empty()) lines << shown_text(program->failure);
    if (analysed.capture.dropped > 0)
        lines << counted(analysed.capture.dropped, "record") + " did not fit, so some trees are cut short";
    for (const Finding& finding : analysed.findings) {
        lines << QString("%1: %2 (%3, %4)")
                     .arg(shown_text(name_of(finding.kind)), shown_text(finding.message),
                          shown_place(finding.site), counted(finding.count, noun_of(finding)));
    }
    trouble_->set_tone(lines.isEmpty() ? Tone::Warning : Tone::Bad);
    for (std::size_t i = 0; program && i < program->warnings.size(); ++i)
        lines << "warning: " + shown_text(program->warnings[i]);
    trouble_->setToolTip(plain_tooltip(lines.join('\n')));
    if (const qsizetype hidden = lines.size() - (most_lines - 1); hidden > 1)
        lines = lines.first(most_lines - 1) << QString("and %1 more").arg(hidden);
    trouble_->show_text(lines.join('\n'));
}

} // namespace raystack::gui
