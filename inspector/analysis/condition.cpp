#include "analysis/condition.h"

#include "analysis/closeness.h"
#include "analysis/history.h"
#include "analysis/steps.h"
#include "analysis/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace raystack {
namespace {

constexpr std::array<std::string_view, 9> given_names = {
    "depth", "kind", "sample", "end", "contribution", "result", "ray.origin", "ray.direction", "ray.t"};

bool ends_in(std::string_view whole, std::string_view name) {
    return whole.size() > name.size() && whole.ends_with(name) &&
           whole[whole.size() - name.size() - 1] == '.';
}

/// What a test's name means in one capture.
struct Subject {
    std::string_view name;
    bool exact = true;
    std::optional<std::size_t> component;
    bool length = false;

    bool is(std::string_view value) const { return exact ? value == name : ends_in(value, name); }
};

std::optional<Subject> subject_named(std::string_view name, const Capture& capture) {
    for (const bool exact : {true, false}) {
        const Subject subject{name, exact};
        const auto fits = [&](std::string_view value) { return subject.is(value); };
        if (std::ranges::any_of(capture.sites, fits, &Site::name) || std::ranges::any_of(given_names, fits))
            return subject;
    }
    return {};
}

std::optional<Subject> subject_of(std::string_view name, const Capture& capture) {
    if (const std::optional<Subject> whole = subject_named(name, capture)) return whole;
    const std::size_t cut = name.find_last_of(".[");
    if (cut == std::string_view::npos) return {};
    std::optional<Subject> subject = subject_named(name.substr(0, cut), capture);
    if (!subject) return {};
    const std::string_view part = name.substr(cut + 1);
    if (name[cut] == '[') {
        std::size_t index = 0;
        const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), index);
        if (error == std::errc() && part.substr(end - part.data()) == "]") subject->component = index;
    } else if (const std::size_t letter = std::string_view("xyzwrgba").find(part);
               part.size() == 1 && letter != std::string_view::npos) {
        subject->component = letter % 4;
    } else {
        subject->length = part == "length";
    }
    return subject->component || subject->length ? subject : std::nullopt;
}

bool relates(const Scalar& scalar, Relation relation, double constant) {
    const std::optional<double> number = number_of(scalar);
    if (!number) return false;
    if (std::holds_alternative<float>(scalar)) constant = static_cast<float>(constant);
    const bool equal = *number == constant || (std::isnan(*number) && std::isnan(constant));
    switch (relation) {
    case Relation::Less: return *number < constant;
    case Relation::AtMost: return *number <= constant;
    case Relation::Equal: return equal;
    case Relation::Unequal: return !equal;
    case Relation::AtLeast: return *number >= constant;
    default: return *number > constant;
    }
}

bool passes(const Test& test, const std::vector<Scalar>& parts) {
    if (test.numbers.size() > 1) {
        if (parts.size() != test.numbers.size()) return false;
        const auto holds = [&](const Scalar& part, double constant) {
            return relates(part, test.relation == Relation::Unequal ? Relation::Equal : test.relation,
                           constant);
        };
        return std::ranges::equal(parts, test.numbers, holds) != (test.relation == Relation::Unequal);
    }
    return std::ranges::any_of(parts, [&](const Scalar& part) {
        if (!test.numbers.empty() && number_of(part)) return relates(part, test.relation, test.numbers[0]);
        return !test.word.empty() && (to_text(part) == test.word) == (test.relation == Relation::Equal);
    });
}

bool passes(const Test& test, const Subject& subject, const WatchedValue& value) {
    if (subject.length) {
        const std::optional<double> length = length_of(value);
        return length && passes(test, {static_cast<float>(*length)});
    }
    if (!subject.component) return passes(test, value.components);
    return *subject.component < value.components.size() &&
           passes(test, {value.components[*subject.component]});
}

bool holds(const Condition::Clause& clause, const std::vector<bool>& passed) {
    const auto decides = [&](bool outcome) { return outcome != clause.needs_all; };
    const bool decided =
        std::ranges::any_of(clause.tests, [&](std::size_t test) { return decides(passed[test]); }) ||
        std::ranges::any_of(clause.clauses, [&](const auto& inner) { return decides(holds(inner, passed)); });
    return decided != clause.needs_all;
}

/// Follows a condition's tests through a track.
class Watcher {
public:
    Watcher(const Condition& condition, const Capture& capture, const Track& track)
        : condition_(condition), capture_(capture), track_(track), passed_(condition.tests.size()) {
        for (const Test& test : condition.tests) subjects_.push_back(subject_of(test.name, capture));
    }

    /// Forgets the values of the bounce before.
    void begin_bounce(const TracedRay* ray) {
        passed_.assign(passed_.size(), false);
        give_ray(ray);
    }

    bool stops_at(const Stop& stop, const RayTree& tree) {
        const Event& event = track_.events[stop.step];
        const std::string& name = capture_.sites[event.site].name;
        news_ = false;
        if (event.kind == EventKind::Ray) give_ray(&tree.rays[*stop.ray]);
        if (event.kind == EventKind::End) give({{"end"}, {}, 0, {name}});
        if (event.kind == EventKind::Access) {
            give_element(event);
        } else if (event.kind != EventKind::Value || is_wanted(name)) {
            for (const WatchedValue& value : step_values(capture_, track_, stop.step)) give(value);
        }
        return news_ && holds(condition_.root, passed_);
    }

private:
    bool is_wanted(const std::string& name) const {
        return std::ranges::any_of(subjects_,
                                   [&](const auto& subject) { return subject && subject->is(name); });
    }

    void note(std::size_t test, bool outcome) {
        passed_[test] = outcome;
        news_ = news_ || outcome;
    }

    void give(const WatchedValue& value) {
        for (std::size_t test = 0; test < subjects_.size(); ++test) {
            const std::optional<Subject>& subject = subjects_[test];
            if (subject && subject->is(value.site.name))
                note(test, passes(condition_.tests[test], *subject, value));
        }
    }

    /// Of a Tracked array, `x` is any element and `x[3]` that one.
    void give_element(const Event& event) {
        const std::string& array = capture_.sites[event.words[probe::AccessedArray]].name;
        for (std::size_t test = 0; test < subjects_.size(); ++test) {
            std::optional<Subject> subject = subjects_[test];
            if (!subject || !subject->is(array)) continue;
            if (condition_.tests[test].name.ends_with(']')) {
                if (subject->component != event.words[probe::AccessedIndex]) continue;
                subject->component.reset();
            }
            note(test, passes(condition_.tests[test], *subject, decode_value(capture_, event)));
        }
    }

    /// What the program itself watches under one of these names wins.
    void give_ray(const TracedRay* ray) {
        const auto offer = [&](const char* name, const Scalar& scalar) {
            if (is_wanted(name) &&
                !(capture_.program && std::ranges::count(capture_.sites, name, &Site::name) > 0))
                give({{name}, {}, 0, {scalar}});
        };
        if (track_.sample) offer("sample", std::int64_t{*track_.sample});
        if (ray == nullptr) return;
        offer("depth", std::int64_t{ray->depth});
        if (ray->kind_given) offer("kind", std::string(name_of(ray->kind)));
    }

    const Condition& condition_;
    const Capture& capture_;
    const Track& track_;
    std::vector<std::optional<Subject>> subjects_;
    std::vector<bool> passed_;
    bool news_ = false; ///< whether the present step passed a test
};

} // namespace

void require_names(const Condition& condition, const Capture& capture) {
    constexpr std::size_t most_names = 12;
    for (const Test& test : condition.tests) {
        if (subject_of(test.name, capture)) continue;
        const std::vector<std::string> names = value_names(capture);
        throw ConditionError(
            fmt::format(R"(no value called "{}" was recorded{}{}{})", test.name,
                        names.empty() ? "" : "; there are: ",
                        fmt::join(std::span(names).first(std::min(names.size(), most_names)), ", "),
                        names.size() > most_names ? ", ..." : ""),
            test.offset);
    }
}

std::vector<std::size_t> steps_where(const Condition& condition, const SampleView& samples, int track) {
    const RayTree tree = samples.tree(track, RayValues::Skipped);
    Watcher watcher(condition, samples.capture(), samples[track]);
    watcher.begin_bounce(nullptr);
    std::vector<std::size_t> steps;
    std::optional<int> bounce;
    for (const Stop& stop : timeline_of(samples[track], tree)) {
        if (stop.ray && bounce != bounce_of(tree, *stop.ray)) {
            bounce = bounce_of(tree, *stop.ray);
            watcher.begin_bounce(&tree.rays[*bounce]);
        }
        if (watcher.stops_at(stop, tree)) steps.push_back(stop.step);
    }
    return steps;
}

} // namespace raystack
