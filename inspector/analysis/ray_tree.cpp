#include "analysis/ray_tree.h"

#include "analysis/lineage.h"
#include "analysis/occurrence.h"

#include <algorithm>
#include <utility>

namespace raystack {
namespace {

void add_to(Float3& sum, const Float3& term) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += term[i];
}

/// Tracers say "no hit" with infinity, with a huge number or with a negative one.
bool is_miss(float t) {
    return t < 0 || t >= 1e20F;
}

/// The top of a stack. A runaway tracer's would otherwise take room by the square of its rays.
std::vector<Slot> listed_part(const std::vector<Slot>& stack, int ray) {
    const std::ptrdiff_t most =
        ray < 4096 ? 1024 : 64; // the built-in tracers' deepest path, and largest stack
    return {stack.end() - std::min(std::ssize(stack), most), stack.end()};
}

class TreeBuilder {
public:
    TreeBuilder(const Capture& capture, const Track& track, RayValues values)
        : capture_(capture), track_(track), values_(values) {
        tree_.owners.resize(track.events.size());
    }

    RayTree build(std::span<const std::size_t> handovers) && {
        for (std::size_t step = 0; step < track_.events.size(); ++step) {
            if (std::ranges::binary_search(handovers, step)) {
                end_launch();
                awaits_ray_ = true;
            }
            visit(track_.events[step]);
        }
        end_launch();
        for (TracedRay& ray : tree_.rays) finish(ray);
        return std::move(tree_);
    }

private:
    struct Note {
        const Event* event;
        std::string scope;
    };
    struct Scope {
        std::string name;
        std::optional<int> ray;
        std::vector<Note> early; ///< recorded before the scope had a ray
    };
    struct Pushed {
        std::optional<int> by;
        std::optional<int> became;
    };

    std::size_t step_of(const Event& event) const { return &event - track_.events.data(); }

    void visit(const Event& event) {
        switch (event.kind) {
        case EventKind::ScopeBegin: scopes_.push_back({capture_.sites[event.site].name}); break;
        case EventKind::ScopeEnd:
            if (scopes_.size() > 1) close_scope();
            break;
        case EventKind::Ray: add_ray(event); break;
        case EventKind::Push: push(event); break;
        case EventKind::Pop: pop(); break;
        default: place({&event, scopes_.back().name});
        }
    }

    void close_scope() {
        Scope closed = std::move(scopes_.back());
        scopes_.pop_back();
        for (Note& note : closed.early) place(std::move(note));
        if (scopes_.back().ray && scopes_.back().name == closed.name) return; // a recursive call has returned
        if (closed.ray && tree_.rays[*closed.ray].kind != RayKind::Shadow) adopt(*closed.ray);
    }

    /// What a launch recorded without tracing a ray is about the ray before.
    void end_launch() {
        while (scopes_.size() > 1) close_scope();
        if (const std::optional<int> ray = scopes_.back().ray) adopt(*ray);
    }

    void place(Note note) {
        Scope& scope = scopes_.back();
        const bool outermost = scopes_.size() == 1;
        const bool concludes =
            note.event->kind == EventKind::Contribution || note.event->kind == EventKind::End;
        if (outermost && concludes && scope.ray)
            adopt(*scope.ray); // the launch began by shading the last ray
        if (scope.ray && !(outermost && awaits_ray_)) {
            attach(tree_.rays[*scope.ray], note);
        } else {
            scope.early.push_back(std::move(note));
        }
    }

    /// Makes the ray the current one of the innermost scope.
    void adopt(int id) {
        Scope& scope = scopes_.back();
        scope.ray = id;
        if (scopes_.size() == 1) awaits_ray_ = false;
        for (const Note& note : std::exchange(scope.early, {})) attach(tree_.rays[id], note);
    }

    void attach(TracedRay& ray, const Note& note) {
        const Event& event = *note.event;
        const std::size_t step = step_of(event);
        tree_.owners[step] = ray.id;
        const Site& site = capture_.sites[event.site];
        if (event.kind == EventKind::Contribution) add_to(ray.contribution, event.triple(0));
        if (event.kind == EventKind::End) ray.end = site.name;
        if (event.kind == EventKind::Finding) {
            const Occurrence found = occurrence_at(capture_, track_, step);
            ray.findings.push_back({found.kind, found.message, site});
        }
        if (event.kind != EventKind::Value) return;

        if (values_ == RayValues::Decoded)
            ray.values.emplace_back(decode_value(capture_, track_, step)).scope = note.scope;

        if ((site.name == "object" || site.name == "blocker") && ray.t && !ray.object)
            ray.object = to_text(decode_value(capture_, track_, step));
        if (site.name == "throughput" && !ray.throughput && event.type == ScalarType::Float &&
            event.count >= 3)
            ray.throughput = event.triple(0);
    }

    void push(const Event& event) {
        tree_.owners[step_of(event)] = current_;
        tree_.stack_capacity = static_cast<int>(event.words[1]);
        if (event.words[0] >= event.words[1]) {
            if (current_) ++tree_.rays[*current_].dropped_pushes;
            return;
        }
        const int entry = static_cast<int>(pushes_.size());
        pushes_.push_back({current_});
        waiting_.emplace_back(entry);
        if (current_) tree_.rays[*current_].pushed.emplace_back(entry);
    }

    void pop() {
        if (waiting_.empty()) return;
        popped_ = waiting_.back();
        waiting_.pop_back();
    }

    /// For a ray that came off no stack.
    std::optional<int> parent_of(const TracedRay& ray) const {
        if (!current_ || (ray.kind_given && !capture_.program)) return current_;
        if (!ray.kind_given && ray.origin == tree_.rays.front().origin) return {};
        if (const std::optional<int> parent = parent_by_geometry(tree_.rays, ray)) return parent;
        const bool is_garbage = !std::ranges::all_of(ray.origin, is_finite) || ray.direction == Float3{};
        return ray.kind_given || track_.sample || is_garbage ? current_ : std::nullopt;
    }

    void add_ray(const Event& event) {
        TracedRay ray{static_cast<int>(tree_.rays.size())};
        ray.origin = event.triple(0);
        ray.direction = event.triple(3);
        ray.kind = static_cast<RayKind>(event.words[7]);
        ray.kind_given = ray.kind != RayKind::Unspecified;
        const bool shadow = ray.kind == RayKind::Shadow;
        if (!shadow && popped_) {
            Pushed& source = pushes_[*std::exchange(popped_, {})];
            source.became = ray.id;
            ray.parent = source.by;
        } else if (ray.kind != RayKind::Camera) {
            ray.parent = parent_of(ray);
        }
        if (ray.kind == RayKind::Camera) ray.parent.reset();
        if (ray.kind == RayKind::Unspecified) ray.kind = ray.parent ? RayKind::Reflect : RayKind::Camera;
        if (ray.parent) ray.depth = tree_.rays[*ray.parent].depth + 1;
        if (!is_miss(event.number(6))) ray.t = event.number(6);
        ray.site = capture_.sites[event.site];
        ray.stack = listed_part(waiting_, ray.id);
        ray.step = step_of(event);
        tree_.owners[ray.step] = ray.id;

        const int id = tree_.rays.emplace_back(std::move(ray)).id;
        if (!shadow) current_ = id;
        if (!shadow || !scopes_.back().ray) adopt(id);
    }

    /// Until now `stack` and `pushed` held indices into `pushes_`: a ray gets its id when it is traced.
    void finish(TracedRay& ray) const {
        std::ranges::sort(ray.values, {}, &WatchedValue::step);
        for (Slot& slot : ray.stack) slot = pushes_[*slot].became;
        for (Slot& slot : ray.pushed) slot = pushes_[*slot].became;
        if (!ray.parent) return;
        const TracedRay& parent = tree_.rays[*ray.parent];
        if (ray.kind == RayKind::Shadow && !ray.throughput) ray.throughput = parent.throughput;
        if (tree_.stack_capacity) return;
        ray.stack = parent.stack;
        ray.stack.emplace_back(parent.id);
        ray.stack = listed_part(ray.stack, ray.id);
    }

    const Capture& capture_;
    const Track& track_;
    RayValues values_;
    RayTree tree_;
    std::vector<Scope> scopes_{1};
    std::vector<Pushed> pushes_;
    std::vector<Slot> waiting_;
    std::optional<int> popped_;  ///< the entry that the next ray comes from
    std::optional<int> current_; ///< the last ray that was not a shadow ray
    bool awaits_ray_ = false;    ///< a launch has taken over, and has traced nothing yet
};

} // namespace

RayTree build_ray_tree(const Capture& capture, const Track& track, std::span<const std::size_t> handovers,
                       RayValues values) {
    return TreeBuilder(capture, track, values).build(handovers);
}

int bounce_of(const RayTree& tree, int ray) {
    return tree.rays[ray].kind == RayKind::Shadow ? tree.rays[ray].parent.value_or(ray) : ray;
}

Float3 sample_value(const Track& track) {
    Float3 sum{};
    for (const Event& event : track.events) {
        if (event.kind == EventKind::Result) return event.triple(0);
        if (event.kind == EventKind::Contribution) add_to(sum, event.triple(0));
    }
    return sum;
}

bool has_detail(const Track& track) {
    return std::ranges::any_of(track.events, [](const Event& event) {
        return event.kind != EventKind::Result && event.kind != EventKind::Finding;
    });
}

std::string_view name_of(RayKind kind) {
    constexpr std::array<std::string_view, 5> names = {"camera", "reflect", "refract", "diffuse", "shadow"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace raystack
