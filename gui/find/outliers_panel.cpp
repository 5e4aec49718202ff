#include "find/outliers_panel.h"

#include "look/controls.h"
#include "panels/row_view.h"
#include "report/find_report.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace raystack::gui {

namespace {

constexpr float usual_regularisation = 0.3F;

/// A word joiner keeps the line's number with its file.
QString blame_for(const Outlier& outlier) {
    return outlier.culprit
               ? shown_text(describe(*outlier.culprit)) + " (" +
                     shown_place(outlier.culprit->site).replace(':', QStringLiteral(":\u2060")) + ")."
               : QString("No one factor explains it.");
}

QPushButton* make_cure(const QString& id, const QString& text, const QString& tooltip) {
    auto* button = new QPushButton(text);
    button->setObjectName(id);
    button->setCheckable(true);
    button->setToolTip(tooltip);
    return button;
}

} // namespace

OutliersPanel::OutliersPanel(Session& session)
    : Panel(session.inspection(), Needs::Nothing, {}), session_(session),
      status_(new Label("outliers.status")),
      clamp_(make_cure("outliers.clamp", "Clamp",
                       "Dim the brightest indirect light. It loses energy; Render Settings has the limit.")),
      regularise_(make_cure("outliers.regularise", "Regularise",
                            "Roughen what a path meets after a rough bounce, which blurs caustics")),
      view_(new RowView("outliers", {{"Stands out", 100}, {"Pixel", 84}, {"Sample", 62}, {"Factor"}})),
      detail_(new Label("outliers.detail")) {
    status_->allow_clipping();
    detail_->setWordWrap(true);
    detail_->setContentsMargins(8, 4, 8, 5);
    lay_out_panel(*content(), make_control_row({status_, nullptr, clamp_, regularise_}), {view_});
    content()->layout()->addWidget(detail_);

    connect(&session.render(), &LiveRender::changed, this, [this] {
        if (std::exchange(revision_, session_.render().revision()) != session_.render().revision()) {
            samples_ = 0;
            list({});
        }
        request_refresh(Change::Step);
    });
    connect(view_, &RowView::chosen, this, [this](int row) {
        const Outlier outlier = outliers_[row];
        detail_->show_text(blame_for(outlier));
        session_.pick(
            outlier.pixel,
            {outlier.sample, {}, outlier.culprit ? std::optional(outlier.culprit->step) : std::nullopt});
    });
    connect(clamp_, &QPushButton::clicked, this, [this](bool on) {
        const float limit = on ? suggested_clamp(outliers_) : 0;
        session_.document().edit("Clamp indirect light", [&](Scene& scene) { scene.settings.clamp = limit; });
    });
    connect(regularise_, &QPushButton::clicked, this, [this](bool on) {
        session_.document().edit("Regularise roughness", [&](Scene& scene) {
            scene.settings.regularise = on ? usual_regularisation : 0;
        });
    });
    refresh_with([this](Change) { return refresh(); });
}

QString OutliersPanel::refresh() {
    if (!session_.document().scene()) return "Outliers are ranked from the samples of a scene's render.";
    show_cures();
    if (!inquirer_.can_ask_worker()) {
        status_->setText("Waiting for the render");
        return {};
    }
    // The list stays still while the picture converges, but for each doubling of its samples.
    const int samples = session_.render().picture()->frame.samples;
    const bool running = session_.render().state() == RenderState::Running;
    if (samples == samples_ || (running && samples < std::max(2 * samples_, 4))) return {};
    samples_ = samples;
    inquirer_.ask_worker(protocol::AskOutliers{}, [this, samples](const Reply& reply) {
        const auto* outliers = reply.as<std::vector<Outlier>>();
        list(outliers != nullptr ? *outliers : std::vector<Outlier>());
        const auto bright = std::ranges::count(outliers_, true, &Outlier::bright);
        status_->setText(outliers == nullptr ? refusal_in(reply)
                                             : QString("%1 bright, %2 dark at %3 spp")
                                                   .arg(bright)
                                                   .arg(std::ssize(outliers_) - bright)
                                                   .arg(samples));
    });
    return {};
}

void OutliersPanel::list(std::vector<Outlier> outliers) {
    outliers_ = std::move(outliers);
    view_->show_rows(outliers_.size(), [this](int row) {
        const Outlier& outlier = outliers_[row];
        const QString factor =
            outlier.culprit ? shown_text(outlier.culprit->site.name + " = " + outlier.culprit->value) : "";
        return Row{
            {{QString("%1× %2").arg(outlier.severity, 0, 'f', 0).arg(outlier.bright ? "bright" : "dark"),
              outlier.bright ? colors::warning : colors::axes[2]},
             {QString("%1, %2").arg(outlier.pixel.x).arg(outlier.pixel.y)},
             {QString::number(outlier.sample), colors::dim},
             {factor}},
            blame_for(outlier)};
    });
    detail_->show_text(outliers_.empty() ? "" : blame_for(outliers_.front()));
    if (session_.document().scene()) show_cures();
    if (changed) changed();
}

void OutliersPanel::show_cures() {
    const Settings& settings = session_.document().scene()->settings;
    const bool bounces = settings.integrator != Integrator::Whitted;
    clamp_->setChecked(settings.clamp > 0);
    clamp_->setEnabled(bounces && (settings.clamp > 0 || suggested_clamp(outliers_) > 0));
    regularise_->setChecked(settings.regularise > 0);
    regularise_->setEnabled(bounces);
}

} // namespace raystack::gui
