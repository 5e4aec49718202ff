#include "panels/values_panel.h"

#include "panels/ray_text.h"
#include "panels/spare_column.h"
#include "style/swatch.h"
#include "style/text.h"
#include "style/theme.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <algorithm>
#include <bit>

namespace raystack::gui {
namespace {

/// Lets a value run on into the column of bits when that is empty, as it is for a vector or a name.
class SpanningDelegate : public QStyledItemDelegate {
public:
    explicit SpanningDelegate(QTreeWidget* tree) : QStyledItemDelegate(tree), tree_(tree) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const bool spans = index.siblingAtColumn(ValuesPanel::Bits).data().toString().isEmpty();
        if (!spans) QStyledItemDelegate::paint(painter, option, index);
        if (!spans || index.column() != ValuesPanel::Bits) return;

        // Painted with the later of the two cells, whose background would otherwise cover it.
        QStyleOptionViewItem wide = option;
        wide.rect.adjust(-tree_->columnWidth(ValuesPanel::Decimal), 0, 0, 0);
        QStyledItemDelegate::paint(painter, wide, index.siblingAtColumn(ValuesPanel::Decimal));
    }

private:
    const QTreeWidget* tree_;
};

/// A capture has no type for colours, so three floats are judged by their name.
std::optional<Float3> as_color(const WatchedValue& value) {
    constexpr std::array words = {"color",      "colour",       "albedo", "emission", "radiance",
                                  "throughput", "contribution", "weight", "sky",      "bsdf.value"};
    const QString name = QString::fromStdString(value.site.name).toLower();
    const std::vector<Scalar>& parts = value.components;
    if (parts.size() != 3 || !std::holds_alternative<float>(parts[0]) ||
        std::ranges::none_of(words, [&](const char* word) { return name.contains(word); }))
        return std::nullopt;
    return Float3{std::get<float>(parts[0]), std::get<float>(parts[1]), std::get<float>(parts[2])};
}

WatchedValue as_value(const char* name, const Float3& vector, const Site& site) {
    WatchedValue value{{name, site.file, site.line}};
    for (const float component : vector) {
        value.components.emplace_back(component);
        value.bits.push_back(QString::asprintf("0x%08x", std::bit_cast<unsigned>(component)).toStdString());
    }
    return value;
}

QTreeWidgetItem* add_group(QTreeWidget* tree, const QString& title, const QColor& ink) {
    auto* group = new QTreeWidgetItem(tree, {title});
    group->setFirstColumnSpanned(true);
    group->setFont(ValuesPanel::Name, bold_font());
    group->setForeground(ValuesPanel::Name, ink);
    group->setExpanded(true);
    return group;
}

QTreeWidgetItem* add_row(QTreeWidgetItem* parent, const QStringList& texts) {
    auto* row = new QTreeWidgetItem(parent, texts);
    row->setFont(ValuesPanel::Decimal, fixed_font());
    row->setFont(ValuesPanel::Bits, fixed_font());
    row->setForeground(ValuesPanel::Bits, colors::dim);
    row->setForeground(ValuesPanel::Source, colors::dim);
    return row;
}

QTreeWidgetItem* add_value(QTreeWidgetItem* group, const WatchedValue& value) {
    QStringList bits;
    for (const std::string& word : value.bits) bits << shown_text(word);
    const QString name = shown_text(value.site.name);
    const QString decimal = shown_text(to_text(value));
    QTreeWidgetItem* row =
        add_row(group, {name, decimal, bits.size() == 1 ? bits.front() : "", shown_place(value.site)});

    const QString place = shown_text(value.site.file) + ":" + QString::number(value.site.line);
    const QString tooltip =
        plain_tooltip(name + " = " + decimal + "\n" + (bits.join(' ') + "\n" + place).trimmed());
    for (int column = 0; column <= ValuesPanel::Source; ++column) row->setToolTip(column, tooltip);

    const std::optional<Float3> color = as_color(value);
    if (color) row->setIcon(ValuesPanel::Decimal, swatch(shown_color(*color)));
    const QString letters = color ? "rgb" : "xyzw";
    for (int i = 0; bits.size() > 1 && i < bits.size(); ++i) {
        add_row(row, {bits.size() <= letters.size() ? letters[i] : QString::number(i),
                      shown_text(to_text(value.components[i])), bits[i]});
    }
    return row;
}

} // namespace

ValuesPanel::ValuesPanel(Inspection& inspection)
    : Panel(inspection, Needs::Ray,
            "Click a pixel, then a ray, to see every value that the kernel computed for it, with its source "
            "line."),
      tree_(new QTreeWidget) {
    tree_->setHeaderLabels({"  Name", "Value", "Bits", "Source"});
    tree_->setUniformRowHeights(true);
    tree_->setAlternatingRowColors(true);
    tree_->setIndentation(14);
    tree_->setIconSize({12, 12});
    auto* spanning = new SpanningDelegate(tree_);
    tree_->setItemDelegateForColumn(Decimal, spanning);
    tree_->setItemDelegateForColumn(Bits, spanning);
    QHeaderView* header = tree_->header();
    header->setStretchLastSection(false);
    header->setSectionsMovable(false);
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    header->setSectionResizeMode(Decimal, QHeaderView::Stretch);
    new SpareColumn(tree_, Source, 580);

    auto* column = new QVBoxLayout(content());
    column->setContentsMargins({});
    column->addWidget(tree_);
    connect(tree_, &QTreeWidget::itemExpanded, this,
            [this](QTreeWidgetItem* row) { opened_ << row->text(Name); });
    connect(tree_, &QTreeWidget::itemCollapsed, this,
            [this](QTreeWidgetItem* row) { opened_.remove(row->text(Name)); });
    connect(&inspection, &Inspection::ray_changed, this, &ValuesPanel::show_ray);
}

void ValuesPanel::show_ray() {
    const QSignalBlocker quiet(tree_);
    const int scrolled = tree_->verticalScrollBar()->value();
    tree_->clear();
    const TracedRay* ray = inspection().ray();
    if (ray == nullptr) return;

    QTreeWidgetItem* group = add_group(tree_, title_of(*ray), color_of(ray->kind));
    const auto add = [&](const WatchedValue& value) {
        QTreeWidgetItem* row = add_value(group, value);
        row->setExpanded(opened_.contains(row->text(Name)));
    };
    for (const RayFinding& finding : ray->findings) {
        QTreeWidgetItem* row = add_value(group, {finding.site, {}, 0, {finding.message}});
        row->setForeground(Name, colors::bad);
        row->setForeground(Decimal, colors::bad);
        row->setFont(Decimal, font());
    }
    add(as_value("origin", ray->origin, ray->site));
    add(as_value("direction", ray->direction, ray->site));

    const std::string* scope = nullptr;
    for (const WatchedValue& value : ray->values) {
        if (scope == nullptr || *scope != value.scope)
            group = add_group(tree_, value.scope.empty() ? "sample" : shown_text(value.scope), colors::text);
        scope = &value.scope;
        add(value);
    }
    tree_->doItemsLayout();
    tree_->verticalScrollBar()->setValue(scrolled);
}

} // namespace raystack::gui
