// Any sequence of edits can be undone and redone, to the same bytes at every step.
#include "edit/additions.h"
#include "edit/fragment.h"
#include "edit/items.h"
#include "edit/nodes.h"
#include "format/scene_file.h"
#include "format/scene_text.h"
#include "model/document.h"
#include "scene/parameters.h"
#include "scene/validate.h"
#include "support/places.h"

#include <glm/matrix.hpp>
#include <rapidcheck/gtest.h>

#include <random>

namespace raystack::test {
namespace {

using gui::Document;

/// Edits of every kind, some of which a document must refuse.
class RandomEdits {
public:
    explicit RandomEdits(unsigned seed) : random_(seed) {}

    void operator()(Scene& scene) {
        const std::vector<Id> ids = {id_in(scene.nodes), id_in(scene.nodes)};
        switch (below(14)) {
        case 0: add_shape(scene, static_cast<Shape>(1 + below(4)), vector()); break;
        case 1: add_light(scene, static_cast<LightType>(below(4)), vector(), 2); break;
        case 2: add_camera(scene, {}, {.translation = vector()}); break;
        case 3: remove_nodes(scene, ids); break;
        case 4: duplicate_nodes(scene, ids); break;
        case 5: reparent_nodes(scene, ids, id_in(scene.nodes)); break;
        case 6: merge_scene(scene, extract_nodes(scene, ids)); break;
        case 7: remove_unused(scene); break;
        case 8: below(2) == 0 ? change(scene, scene.settings) : change(scene, scene.environment); break;
        case 9: change_one_of(scene, scene.materials); break;
        case 10:
            below(2) == 0 ? change_one_of(scene, scene.textures) : change_one_of(scene, scene.meshes);
            break;
        case 11: change_one_of(scene, scene.nodes); break;
        default:
            Node& node = item_with(scene.nodes, ids[0]);
            change(scene, node.transform);
            if (node.light) change(scene, *node.light);
            if (node.camera) change(scene, *node.camera);
        }
    }

    std::size_t below(std::size_t count) { return random_() % count; }

private:
    float number() {
        constexpr std::array<float, 6> awkward = {0, -0.0F, 1, 1e-30F, 3e38F, -2};
        return below(3) == 0 ? awkward.at(below(awkward.size()))
                             : std::generate_canonical<float, 24>(random_);
    }
    Vec3 vector() { return {number(), number(), number()}; }

    template <class Item>
    Id id_in(const std::vector<Item>& items) {
        const std::size_t index = below(items.size() + 1);
        return index < items.size() ? items[index].id : Id();
    }

    ParameterValue value_for(const Scene& scene, const Declaration& declared) {
        switch (declared.type) {
        case ValueType::Flag: return below(2) == 0;
        case ValueType::Integer: return static_cast<std::int64_t>(below(20));
        case ValueType::Number: return number();
        case ValueType::Vector2: return Vec2{number(), number()};
        case ValueType::Vector3:
        case ValueType::Rgb: return vector();
        case ValueType::Text: return "\"né\"\n" + std::to_string(below(3));
        case ValueType::Choice: return std::string(declared.choices[below(declared.choices.size())]);
        case ValueType::Path: return std::filesystem::path("/assets") / std::to_string(below(3));
        case ValueType::References: return std::vector{id_in(scene.materials)};
        case ValueType::Reference: break;
        }
        if (declared.refers_to == ItemKind::Texture) return id_in(scene.textures);
        return declared.refers_to == ItemKind::Mesh ? id_in(scene.meshes) : Id();
    }

    template <class Owner>
    void change(const Scene& scene, Owner& owner) {
        const Parameter<Owner>& declared = parameters<Owner>()[below(parameters<Owner>().size())];
        declared.assign(owner, value_for(scene, declared));
    }

    template <class Item>
    void change_one_of(const Scene& scene, std::vector<Item>& items) {
        change(scene, item_with(items, id_in(items)));
    }

    std::mt19937 random_;
};

std::string checked_bytes_of(const Document& document) {
    const Scene& scene = *document.scene();
    validate(scene);
    const std::vector<Placement> placements = place_nodes(scene); // the index follows edits, and must agree
    for (std::size_t i = 0; i < placements.size(); ++i) {
        const Placement& kept = document.index().placement(document.index().find(scene.nodes[i].id).value());
        RC_ASSERT(kept.visible == placements[i].visible);
        RC_ASSERT(kept.to_world == placements[i].to_world || !std::isfinite(glm::determinant(kept.to_world)));
    }
    return format_scene(scene, "/scene.rscene");
}

RC_GTEST_PROP(History, UndoesAnySequenceOfEditsToTheSameBytes, (unsigned seed)) {
    const Scene opened = read_scene_file(source_path("tests/renderer/format/fixtures/version-1.rscene"));
    Document document;
    document.reset({}, std::make_shared<const Scene>(opened));
    QUndoStack& history = document.history();
    RandomEdits edits(seed);

    std::vector<std::string> steps{checked_bytes_of(document)};
    for (int turn = 0; turn < 30; ++turn) {
        const int before = history.index();
        const std::size_t kind = edits.below(8);
        if (kind == 0) {
            history.setIndex(static_cast<int>(edits.below(steps.size())));
        } else if (kind < 3) {
            for (int move = 0; move < 3; ++move) document.preview(std::ref(edits));
            kind == 1 ? document.commit("Drag") : document.cancel();
        } else if (kind == 3 && before > 0) {
            const Document::State state = document.state();
            document.edit("More", std::ref(edits), Document::Joining::ToLast);
            RC_ASSERT(history.index() == before);
            if (document.state() != state) {
                steps.resize(before);
                steps.push_back(checked_bytes_of(document));
            }
        } else {
            document.edit("Edit", std::ref(edits));
        }
        if (kind != 0 && history.index() != before) {
            RC_ASSERT(history.index() == before + 1);
            steps.resize(history.index());
            steps.push_back(checked_bytes_of(document));
        }
        RC_ASSERT(checked_bytes_of(document) == steps.at(history.index()));
    }

    history.setIndex(history.count());
    RC_ASSERT(checked_bytes_of(document) == steps.back());
    while (history.canUndo()) {
        history.undo();
        RC_ASSERT(checked_bytes_of(document) == steps.at(history.index()));
    }
    RC_ASSERT(*document.scene() == opened);
}

TEST(History, ForgetsItsOldestStepsAndKnowsThatTheStartIsThenUnsaved) {
    Document document;
    document.reset({}, std::make_shared<const Scene>());
    for (int step = 1; step <= Document::most_steps + 3; ++step)
        document.edit("Seed", [step](Scene& scene) { scene.settings.seed = step; });
    document.history().setIndex(0);
    EXPECT_EQ(document.scene()->settings.seed, 3);
    EXPECT_TRUE(document.modified());

    document.mark_saved(document.state(), "/scene.rscene");
    document.edit("Seed", [](Scene& scene) { scene.settings.seed = 99; });
    EXPECT_TRUE(document.modified());
    document.history().undo();
    EXPECT_FALSE(document.modified());
}

} // namespace
} // namespace raystack::test
