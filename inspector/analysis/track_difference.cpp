#include "analysis/track_difference.h"

#include "analysis/closeness.h"

#include <algorithm>
#include <set>
#include <utility>

namespace raystack {
namespace {

/// The first component that disagrees, or that one of them lacks.
std::optional<std::size_t> disagreement(const WatchedValue& a, const WatchedValue& b, double tolerance) {
    const auto [x, y] = std::ranges::mismatch(
        a.components, b.components, [&](const Scalar& p, const Scalar& q) { return agree(p, q, tolerance); });
    if (x == a.components.end() && y == b.components.end()) return {};
    return x - a.components.begin();
}

bool is_bool(const WatchedValue& value) {
    return value.components.size() == 1 && std::holds_alternative<bool>(value.components[0]);
}

/// For accesses to different elements, which differ whatever those hold.
void spell_out_element(Step& step) {
    WatchedValue& value = step.values[0];
    value.components = {value.site.name + " = " + to_text(value)};
    value.site.name = step.name;
}

class Comparison {
public:
    Comparison(const Steps& a, const Steps& b, const DiffOptions& options)
        : a_(a), b_(b), tolerance_(options.tolerance), pairs_(align(a, b, options.same_source)) {}

    TrackDifference run() && {
        for (std::size_t at = 0; at < pairs_.size(); ++at) {
            if (pairs_[at].a && pairs_[at].b) {
                compare_values(at);
            } else if (!result_.branch) {
                result_.branch_is_earlier = !result_.first;
                result_.branch = branch_at(at);
            }
        }
        return std::move(result_);
    }

private:
    void compare_values(std::size_t at) {
        const DiffRow both = row(at);
        if (!both.differs) {
            result_.compared += both.a->values.size();
            return;
        }
        const Step& a = *both.a;
        const Step& b = *both.b;
        for (std::size_t part = 0; part < a.values.size(); ++part) {
            const WatchedValue& x = a.values[part];
            const WatchedValue& y = b.values[part];
            ++result_.compared;
            const std::optional<std::size_t> component = disagreement(x, y, tolerance_);
            if (!component) continue;
            ++result_.differing;
            if (!result_.branch && is_bool(x) && is_bool(y)) {
                result_.branch = branch_at(at);
                result_.branch->flipped = true;
            }
            if (result_.first) continue;
            ValueDifference first{{.row = at, .around = around(at), .turns = turns(at)}, a, x, y};
            if (*component < std::min(x.components.size(), y.components.size())) {
                if (x.components.size() > 1) first.component = component;
                first.ulps = ulps_between(x.components[*component], y.components[*component]);
            }
            result_.first = std::move(first);
        }
    }

    /// Every row before `at` is a pair, so `at` is the index of the next step on both sides.
    Branch branch_at(std::size_t at) const {
        Branch branch{{.row = at, .around = around(at)}};
        if (at > 0) branch.after = a_[at - 1];
        if (at < a_.size()) branch.a = a_[at];
        if (at < b_.size()) branch.b = b_[at];
        find_loop(at, branch);
        return branch;
    }

    /// Looks among the steps that only one side took for one that both had taken before.
    void find_loop(std::size_t at, Branch& branch) const {
        std::set<std::size_t> passed_a, passed_b;
        for (std::size_t index = 0; index < at; ++index) {
            passed_a.insert(a_.place_of(index));
            passed_b.insert(b_.place_of(index));
        }
        for (std::size_t next = at; next < pairs_.size() && !(pairs_[next].a && pairs_[next].b); ++next) {
            const auto& [a, b] = pairs_[next];
            if (a ? !passed_a.contains(a_.place_of(*a)) : !passed_b.contains(b_.place_of(*b))) continue;
            if (!branch.loop) branch.loop = count_turns(next);
            if (row(next).either().values.empty()) continue;
            branch.turns = turns(next);
            break;
        }
        if (branch.loop && branch.loop->a == branch.loop->b) branch.loop.reset();
    }

    Branch::Loop count_turns(std::size_t at) const {
        Branch::Loop loop{row(at).either()};
        for (const std::size_t index : rows_at_place_of(at)) {
            loop.a += pairs_[index].a ? 1 : 0;
            loop.b += pairs_[index].b ? 1 : 0;
        }
        return loop;
    }

    DiffRow row(std::size_t at) const { return diff_row(a_, b_, pairs_[at], tolerance_); }

    std::vector<DiffRow> around(std::size_t at) const {
        constexpr std::size_t reach = 4;
        std::vector<DiffRow> rows;
        for (std::size_t index = at - std::min(at, reach); index <= at + reach && index < pairs_.size();
             ++index)
            rows.push_back(row(index));
        return rows;
    }

    /// The rows where either track passes the site of row `at`, or the other's counterpart of it.
    std::vector<std::size_t> rows_at_place_of(std::size_t at) const {
        constexpr std::size_t nowhere = SIZE_MAX;
        const auto places = [&](const StepPair& pair) {
            return std::pair(pair.a ? a_.place_of(*pair.a) : nowhere,
                             pair.b ? b_.place_of(*pair.b) : nowhere);
        };
        auto wanted = places(pairs_[at]);
        std::vector<std::size_t> rows;
        for (std::size_t index = 0; index < pairs_.size(); ++index) {
            const auto [in_a, in_b] = places(pairs_[index]);
            if ((in_a == nowhere || in_a != wanted.first) && (in_b == nowhere || in_b != wanted.second))
                continue;
            if (wanted.first == nowhere) wanted.first = in_a;
            if (wanted.second == nowhere) wanted.second = in_b;
            rows.push_back(index);
        }
        return rows;
    }

    /// Of a long loop: the first turns, those near `at`, and the last.
    std::vector<DiffRow> turns(std::size_t at) const {
        const std::vector<std::size_t> all = rows_at_place_of(at);
        const std::ptrdiff_t count = std::ssize(all);
        if (count < 2) return {};
        const std::ptrdiff_t focus = std::ranges::find(all, at) - all.begin();
        std::vector<DiffRow> rows;
        std::size_t skipped = 0;
        for (std::ptrdiff_t turn = 0; turn < count; ++turn) {
            if (count <= 24 || turn < 2 || turn >= count - 2 || std::abs(turn - focus) <= 6) {
                rows.emplace_back(row(all[turn])).skipped = std::exchange(skipped, 0);
            } else {
                ++skipped;
            }
        }
        return rows;
    }

    const Steps& a_;
    const Steps& b_;
    double tolerance_;
    std::vector<StepPair> pairs_;
    TrackDifference result_;
};

} // namespace

DiffRow diff_row(const Steps& a, const Steps& b, const StepPair& pair, double tolerance) {
    DiffRow row;
    if (pair.a) row.a = a[*pair.a];
    if (pair.b) row.b = b[*pair.b];
    if (row.a && row.b && row.a->kind == EventKind::Access &&
        row.a->values[0].site.name != row.b->values[0].site.name) {
        spell_out_element(*row.a);
        spell_out_element(*row.b);
    }
    const auto same = [&](const WatchedValue& x, const WatchedValue& y) {
        return !disagreement(x, y, tolerance);
    };
    row.differs = !row.a || !row.b || !std::ranges::equal(row.a->values, row.b->values, same);
    return row;
}

TrackDifference compare_tracks(const Steps& a, const Steps& b, const DiffOptions& options) {
    return Comparison(a, b, options).run();
}

} // namespace raystack
