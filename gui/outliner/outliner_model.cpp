#include "outliner/outliner_model.h"

#include "edit/items.h"
#include "style/text.h"

namespace raystack::gui {
namespace {

/// For a delta that is in place.
template <class Member>
bool changes(const ListDelta<Node>& nodes, Member Node::* member) {
    for (std::size_t i = 0; i < nodes.after.size(); ++i)
        if (nodes.before[i].item.*member != nodes.after[i].item.*member) return true;
    return false;
}

bool changes_marks(const ListDelta<Material>& materials) {
    const auto textures_in = [](const std::vector<Listed<Material>>& list) {
        std::vector<std::pair<Id, Id>> uses;
        for (const Listed<Material>& listed : list)
            for_each_texture(listed.item, [&](const Id& id) { uses.emplace_back(listed.item.id, id); });
        return uses;
    };
    return textures_in(materials.before) != textures_in(materials.after);
}

} // namespace

OutlinerModel::OutlinerModel(Document& document, QObject* parent)
    : QAbstractListModel(parent), document_(document) {
    connect(&document, &Document::replaced, this, &OutlinerModel::start_over);
    connect(&document, &Document::edited, this, &OutlinerModel::follow);
    start_over();
}

int OutlinerModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.rows().size());
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Node& node = node_at(index.row());
    if (role == Qt::DisplayRole) return shown_text(display_name(node));
    if (role != Qt::ToolTipRole) return {};
    const std::filesystem::path missing = marks_.missing_file_of(node);
    return plain_tooltip(
        shown_text(display_name(node)) +
        (missing.empty() ? "" : "\nMissing: " + shown_text(missing.string()) + "\nRelink it in Properties."));
}

int OutlinerModel::place_of(const Id& id) const {
    const Node* node = id.empty() ? nullptr : find_item(scene_->nodes, id);
    return node == nullptr ? NodeRows::none : static_cast<int>(node - scene_->nodes.data());
}

int OutlinerModel::row_of(const Id& id) const {
    const int node = place_of(id);
    return node == NodeRows::none ? node : rows_.row_of(node);
}

int OutlinerModel::parent_row(int row) const {
    const int parent = rows_.parent_of(row_at(row).node);
    return parent == NodeRows::none ? parent : rows_.row_of(parent);
}

bool OutlinerModel::is_or_is_under(int row, const std::function<bool(const Node&)>& test) const {
    for (; row != NodeRows::none; row = parent_row(row))
        if (test(node_at(row))) return true;
    return false;
}

void OutlinerModel::search(const QString& words) {
    words_ = words.trimmed();
    lay_out([&] { rows_.set_search(words_); });
}

void OutlinerModel::set_unfolded(int row, bool unfolded) {
    lay_out([&] { rows_.set_unfolded(node_at(row).id, unfolded); });
}

int OutlinerModel::reveal(const Id& id) {
    const int node = place_of(id);
    if (node == NodeRows::none) return node;
    if (rows_.row_of(node) == NodeRows::none && !rows_.searching()) {
        lay_out([&] {
            for (int up = rows_.parent_of(node); up != NodeRows::none; up = rows_.parent_of(up))
                rows_.set_unfolded(scene_->nodes[up].id, true);
        });
    }
    return rows_.row_of(node);
}

void OutlinerModel::start_over() {
    lay_out([&] {
        scene_ = document_.scene() ? document_.scene() : std::make_shared<const Scene>();
        marks_ = NodeMarks(*scene_);
        rows_ = {};
        rows_.set_search(words_);
        if (document_.scene()) rows_.set_tree(scene_->nodes, document_.index());
    });
}

void OutlinerModel::follow(const SceneDelta& delta) {
    const ListDelta<Node>& nodes = delta.nodes;
    const bool remark = !delta.meshes.empty() || !delta.textures.empty() || changes_marks(delta.materials);
    if (remark) marks_ = NodeMarks(*document_.scene());

    const bool regrow = !nodes.in_place() || changes(nodes, &Node::parent);
    if (regrow || (rows_.searching() && changes(nodes, &Node::name))) {
        lay_out([&] {
            scene_ = document_.scene();
            if (regrow) rows_.set_tree(scene_->nodes, document_.index());
        });
        return;
    }
    scene_ = document_.scene();
    const bool rehide = changes(nodes, &Node::visible);
    if (rehide) find_hidden();
    if (rowCount() > 0 &&
        (remark || rehide || changes(nodes, &Node::name) || changes(nodes, &Node::mesh) ||
         changes(nodes, &Node::materials) || changes(nodes, &Node::light) || changes(nodes, &Node::camera)))
        emit dataChanged(index(0), index(rowCount() - 1));
}

void OutlinerModel::lay_out(const std::function<void()>& change) {
    beginResetModel();
    change();
    rows_.lay_out(scene_->nodes);
    find_hidden();
    endResetModel();
}

void OutlinerModel::find_hidden() {
    hidden_.assign(rows_.rows().size(), false);
    for (int row = 0; row < std::ssize(hidden_); ++row) {
        const int parent = parent_row(row);
        hidden_[row] = !node_at(row).visible || (parent != NodeRows::none && hidden_[parent]);
    }
}

} // namespace raystack::gui
