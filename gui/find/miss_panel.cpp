#include "find/miss_panel.h"

#include "look/controls.h"
#include "panels/row_view.h"
#include "report/find_report.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"

#include <QComboBox>

namespace raystack::gui {

MissPanel::MissPanel(Session& session)
    : Panel(session.inspection(), Needs::Ray,
            "Click a pixel and choose an object, to see how near a ray came to it."),
      session_(session), ray_(new Label("miss.ray")),
      object_(make_choice("miss.object", "The object; selecting one in the scene chooses it too")),
      verdict_(new Label("miss.verdict")), view_(new RowView("miss", {{"Name", 120}, {"Value"}})) {
    object_->setPlaceholderText("Choose an object");
    object_->setMinimumContentsLength(16);
    verdict_->setWordWrap(true);
    verdict_->setContentsMargins(8, 2, 8, 6);
    view_->setHeaderHidden(true);
    lay_out_panel(*content(), make_control_row({ray_, object_, nullptr}), {verdict_, view_});

    const auto reload = [this] { request_refresh(Change::Ray); };
    connect(object_, &QComboBox::activated, this, [this, reload](int row) {
        node_ = object_->itemData(row).toString().toStdString();
        shape_ = row;
        reload();
    });
    connect(&session.document().selection(), &Selection::changed, this, [this, reload] {
        const std::vector<Id>& ids = session_.document().selection().ids();
        if (!ids.empty()) node_ = ids.back();
        reload();
    });
    connect(&session.document(), &Document::replaced, this, [this] { shape_.reset(); });
    connect(&session.inspection(), &Inspection::outdated_changed, this, reload);
    connect(&session.render(), &LiveRender::changed, this, [this, reload, could = false]() mutable {
        if (std::exchange(could, inquirer_.can_ask_worker()) != inquirer_.can_ask_worker()) reload();
    });
    refresh_with([this, notice = QString()](Change change) mutable {
        return change == Change::Step ? notice : notice = refresh();
    });
}

QString MissPanel::refresh() {
    inquirer_.drop();
    const MissedRay ray = as_missed(*inspection().ray());
    ray_->setText(QString("Ray #%1 against").arg(inspection().ray()->id));
    if (const std::optional<ProgramRun>& program = inspection().capture()->program) {
        const std::vector<NearMiss> misses = near_misses(ray, program->backdrop);
        if (misses.empty())
            return "The program has not said where its objects are. publish_sphere and publish_triangles "
                   "do.";
        listed_.reset();
        object_->clear();
        for (const NearMiss& miss : misses) object_->addItem(shown_text(miss.object));
        const auto nearest = std::ranges::min_element(misses, {}, [](const NearMiss& miss) {
            return std::pair(miss.verdict == NearMiss::Verdict::Hit, miss.gap);
        });
        object_->setCurrentIndex(
            shape_ && *shape_ < std::ssize(misses) ? *shape_ : static_cast<int>(nearest - misses.begin()));
        show_miss(misses[object_->currentIndex()], ray);
        return {};
    }
    if (!session_.document().scene()) return "This needs the scene, which was not packed with this capture.";

    list_objects();
    if (object_->currentIndex() < 0) {
        show_text("Choose the object that you expected this ray to hit.");
    } else if (inspection().outdated() || !inquirer_.can_ask_worker()) {
        show_text("Waiting for the render…");
    } else {
        inquirer_.ask_worker(protocol::AskMiss{ray, node_}, [this, ray](const Reply& reply) {
            const auto* miss = reply.as<NearMiss>();
            miss != nullptr ? show_miss(*miss, ray) : show_text(refusal_in(reply));
        });
    }
    return {};
}

void MissPanel::list_objects() {
    if (std::exchange(listed_, session_.document().scene()) != session_.document().scene()) {
        object_->clear();
        for (const Node& node : listed_->nodes)
            if (!node.mesh.empty())
                object_->addItem(shown_text(display_name(node)), QString::fromStdString(node.id));
    }
    object_->setCurrentIndex(object_->findData(QString::fromStdString(node_)));
}

void MissPanel::show_miss(const NearMiss& miss, const MissedRay& ray) {
    verdict_->setText(shown_text(explain(miss, ray)));
    verdict_->set_tone(miss.verdict == NearMiss::Verdict::Overlooked
                           ? Tone::Bad
                           : (miss.verdict == NearMiss::Verdict::Hit ? Tone::Good : Tone::Normal));
    const auto facts = facts_of(miss, ray);
    view_->show_rows(facts.size(), [facts](int row) {
        return Row{{{shown_text(facts[row].first), colors::dim},
                    {shown_text(facts[row].second), {}, Cell::Face::Fixed}}};
    });
}

void MissPanel::show_text(const QString& text) {
    verdict_->setText(text);
    verdict_->set_tone(Tone::Dim);
    view_->show_rows(0, {});
}

} // namespace raystack::gui
