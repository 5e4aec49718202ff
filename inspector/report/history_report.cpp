#include "report/history_report.h"

#include "analysis/closeness.h"
#include "report/json_fields.h"
#include "report/table.h"
#include "report/text_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace raystack {
namespace {

/// A vector's is its length. NaN where there is nothing to draw.
double height_of(const WatchedValue& value) {
    if (value.components.size() == 1) return number_of(value.components[0]).value_or(NAN);
    double length = 0;
    for (const Scalar& component : value.components)
        length = std::hypot(length, number_of(component).value_or(NAN));
    return length;
}

class Plot {
public:
    explicit Plot(const std::vector<double>& heights) {
        for (const double height : heights) {
            if (!std::isfinite(height)) continue;
            low_ = std::min(low_, height);
            high_ = std::max(high_, height);
            if (height != 0) smallest_ = std::min(smallest_, std::abs(height));
        }
        largest_ = std::max(std::abs(low_), std::abs(high_));
        logarithmic_ = low_ < high_ && largest_ >= 1000 * smallest_;
    }

    std::string title() const {
        if (!(low_ < high_)) return "";
        return logarithmic_ ? fmt::format("log scale, {:.4g} to {:.4g}", smallest_, largest_)
                            : fmt::format("{:.4g} to {:.4g}", low_, high_);
    }

    /// On a log scale it shows the magnitude, in dashes if the value is negative.
    std::string bar(double height) const {
        if (!std::isfinite(height) || !(low_ < high_) || (logarithmic_ && height == 0)) return "";
        const double share = logarithmic_ ? (std::log(std::abs(height)) - std::log(smallest_)) /
                                                (std::log(largest_) - std::log(smallest_))
                                          : (height / 2 - low_ / 2) / (high_ / 2 - low_ / 2);
        std::string bar(1 + std::lround(std::fmin(share, 1) * 39), logarithmic_ && height < 0 ? '-' : '#');
        return bar;
    }

private:
    double low_ = HUGE_VAL, high_ = -HUGE_VAL;
    double smallest_ = HUGE_VAL, largest_ = 0; ///< magnitudes, zero aside
    bool logarithmic_ = false;
};

std::string pattern_of(std::span<const double> heights) {
    if (heights.size() < 4) return "";
    const double ratio = heights[1] / heights[0];
    for (std::size_t turn = 1; turn < heights.size(); ++turn)
        if (!(std::abs(heights[turn] / heights[turn - 1] - ratio) <= 1e-5 * std::abs(ratio))) return "";
    return std::abs(ratio - 1) < 1e-3 ? "" : fmt::format("Each turn multiplies it by {:.5g}.\n", ratio);
}

} // namespace

std::string text_report(const History& history) {
    constexpr std::size_t most_turns_shown = 48;
    std::vector<double> heights(history.size());
    std::ranges::transform(history, heights.begin(), [](const Turn& turn) { return height_of(turn.value); });
    const Plot plot(heights);
    const auto finite = [](double height) { return std::isfinite(height); };
    const std::size_t first_bad = std::ranges::find_if_not(heights, finite) - heights.begin();
    const bool stays_bad =
        first_bad > 0 && std::ranges::none_of(std::span(heights).subspan(first_bad), finite);
    const std::size_t telling = stays_bad ? first_bad : history.size();
    const std::size_t stride = (telling + most_turns_shown - 1) / most_turns_shown;
    const Turn& first = history.front();
    const bool by_sample =
        std::ranges::any_of(history, [&](const Turn& turn) { return turn.sample != first.sample; });
    const bool by_thread =
        std::ranges::any_of(history, [&](const Turn& turn) { return turn.thread != first.thread; });

    std::vector<TableRow> table;
    const auto add = [&](TableRow row) {
        if (!by_sample) row.erase(row.begin() + 2);
        if (!by_thread) row.erase(row.begin() + 1);
        table.push_back(std::move(row));
    };
    const bool vector = first.value.components.size() > 1 && !plot.title().empty();
    add({"turn", "launch/block/thread", "sample", "line", first.value.site.name,
         (vector ? "length, " : "") + plot.title()});
    for (std::size_t index = 0; index < history.size(); ++index) {
        const bool sampled = index < telling && index % stride == 0;
        if (!sampled && index + 1 != history.size() && index != first_bad && index + 1 != first_bad) continue;
        const auto& [value, thread, sample] = history[index];
        add({std::to_string(index + 1), fmt::format("{}/{}/{}", thread.launch, thread.block, thread.thread),
             sample ? std::to_string(*sample) : "", short_place(value.site), to_text(value),
             plot.bar(heights[index])});
    }
    return fmt::format("History of {}: {}{}\n{}{}", printable(first.value.site.name),
                       counted(history.size(), "turn"),
                       table.size() <= history.size()
                           ? fmt::format(", of which {} are shown (--json has all)", table.size() - 1)
                           : "",
                       text_table(table, "    "), pattern_of(std::span(heights).first(telling)));
}

Json json_report(const History& history) {
    Json turns = Json::array();
    for (const Turn& turn : history) {
        Json entry = json_of_value(turn.value);
        entry.update({{"turn", turns.size() + 1}, {"sample", or_null(turn.sample)}});
        turns.push_back(std::move(entry));
    }
    return turns;
}

} // namespace raystack
