#include "panels/ray_tree_panel.h"

#include "panels/capture_summary.h"
#include "panels/lane_delegate.h"
#include "panels/sample_chooser.h"
#include "panels/spare_column.h"
#include "style/label.h"

#include <QHeaderView>
#include <QTreeView>
#include <QVBoxLayout>

namespace raystack::gui {

RayTreePanel::RayTreePanel(Inspection& inspection)
    : Panel(inspection, Needs::Capture, "Click a pixel of the render to see the tree of rays that made it."),
      summary_(new CaptureSummary(inspection)), table_(new RayTable(inspection, this)), view_(new QTreeView),
      no_rays_(new Label("no_rays", Tone::Dim)) {
    view_->setModel(table_);
    view_->setItemDelegateForColumn(RayTable::Ray, new LaneDelegate(*table_, this));
    view_->setRootIsDecorated(false);
    view_->setUniformRowHeights(true);
    view_->setAlternatingRowColors(true);
    view_->setIconSize({12, 12});
    QHeaderView* header = view_->header();
    header->setStretchLastSection(false);
    header->setSectionsMovable(false);
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    header->setSectionResizeMode(RayTable::Object, QHeaderView::Stretch);
    header->setResizeContentsPrecision(200);
    header->setMinimumSectionSize(44);
    new SpareColumn(view_, RayTable::Depth, 610);
    no_rays_->setAlignment(Qt::AlignCenter);
    no_rays_->setWordWrap(true);

    auto* column = new QVBoxLayout(content());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(summary_);
    column->addWidget(new SampleChooser(inspection));
    column->addWidget(view_, 1);
    column->addWidget(no_rays_, 1);

    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty())
                    this->inspection().select_ray(table_->row_at(selected.first().top()).ray);
            });
    connect(&inspection, &Inspection::track_changed, this, &RayTreePanel::show_track);
    connect(&inspection, &Inspection::ray_changed, this, &RayTreePanel::show_selection);
}

void RayTreePanel::set_look(const std::optional<Look>& look) {
    summary_->set_look(look);
}

void RayTreePanel::show_track() {
    table_->reload();
    if (inspection().track() == nullptr) {
        no_rays_->setText("No thread was chosen, so the capture holds only findings.");
    } else if (inspection().samples().is_loaded(inspection().track_index())) {
        no_rays_->setText(
            "No rays were traced here. Values, Source and Value History show what was recorded.");
    } else {
        no_rays_->setText("The capture holds this sample's value, but not its rays.");
    }
    view_->setHidden(inspection().ray() == nullptr);
    no_rays_->setHidden(inspection().ray() != nullptr);
    content()->layout()->activate(); // scrolling to the selection needs the view's size
}

void RayTreePanel::show_selection() {
    const TracedRay* ray = inspection().ray();
    if (ray == nullptr) return;
    const QModelIndex index = table_->index(table_->row_of(ray->id), RayTable::Ray);
    view_->selectionModel()->setCurrentIndex(index,
                                             QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    view_->scrollTo(index);
}

} // namespace raystack::gui
