#include "panels/value_text.h"

#include "analysis/closeness.h"
#include "analysis/occurrence.h"
#include "analysis/slots.h"
#include "style/swatch.h"
#include "style/text.h"

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

/// A capture has no type for colours, so three floats are judged by their name.
std::optional<Float3> as_color(const WatchedValue& value) {
    constexpr std::array words = {"color",    "colour",     "albedo",       "emission",
                                  "radiance", "throughput", "contribution", "weight",
                                  "sky",      "bsdf.value", "result",       "attenuation"};
    const QString name = QString::fromStdString(value.site.name).toLower();
    const std::vector<Scalar>& parts = value.components;
    const auto is_float = [](const Scalar& part) { return std::holds_alternative<float>(part); };
    if (parts.size() != 3 || !std::ranges::all_of(parts, is_float) ||
        std::ranges::none_of(words, [&](const char* word) { return name.contains(word); }))
        return std::nullopt;
    return Float3{std::get<float>(parts[0]), std::get<float>(parts[1]), std::get<float>(parts[2])};
}

} // namespace

QIcon swatch_of(const WatchedValue& value) {
    const std::optional<Float3> color = as_color(value);
    return color ? swatch(shown_color(*color)) : QIcon();
}

QString bits_text(const WatchedValue& value) {
    QStringList bits;
    for (const std::string& word : value.bits) bits << QString::fromStdString(word);
    return bits.join(' ');
}

QString length_text(const WatchedValue& value) {
    const std::optional<double> length = length_of(value);
    if (!length || value.components.size() < 2 || as_color(value)) return {};
    return "length " + QString::number(*length, 'g', 7);
}

bool is_suspect(const WatchedValue& value) {
    return std::ranges::any_of(value.components, [](const Scalar& part) {
        return is_unset(part) || std::isnan(number_of(part).value_or(0));
    });
}

QString detail_of(const Capture& capture, const Track& track, std::size_t step) {
    const Event& event = track.events[step];
    switch (event.kind) {
    case EventKind::Finding: return shown_text(occurrence_at(capture, track, step).message);
    case EventKind::Push:
    case EventKind::Pop:
        if (event.words[0] >= event.words[1]) return "dropped: the stack is full";
        return QString("slot %1 of %2").arg(event.words[0]).arg(event.words[1]);
    case EventKind::Slots:
        return QString("%1, before the access at line %2")
            .arg(counted(event.words[probe::SlotsInUse], "slot"))
            .arg(capture.sites[event.site].line);
    case EventKind::End: return shown_text(capture.sites[event.site].name);
    default: return {};
    }
}

QString as_title(std::string_view text) {
    const QString shown = shown_text(text);
    return shown.left(1).toUpper() + shown.mid(1);
}

} // namespace raystack::gui
