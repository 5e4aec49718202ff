// The functions behind the macros. A helper that records on its caller's behalf calls them directly,
// with a `SourceLine::here()` default argument.
#pragma once

#include <raystack/probe/values.h>

namespace raystack::probe {

RS_DEVICE void record_packed(Origin origin, EventKind kind, const Packed& packed) {
    if (capturing()) write_detail(origin, kind, packed.payload, packed.type, packed.count);
    if (packed.has_nan) report(origin, FindingKind::Nan);
}

template <class T>
RS_DEVICE void watch(Origin origin, const T& value) {
    if (!RS_UNLIKELY(armed())) return;
    Packed packed{};
    add_components(packed, value, Rank<3>{});
    record_packed(origin, EventKind::Value, packed);
}

RS_COLD void write_text(Origin origin, ScalarType type, const char* text, U32 index) {
    write_detail(origin, EventKind::Value, {{intern({text, {"", 0}}), index}}, type, 1);
}

/// The text must be a literal.
RS_DEVICE void watch(Origin origin, const char* text) {
    if (RS_UNLIKELY(capturing())) write_text(origin, ScalarType::Text, text, 0);
}

RS_DEVICE void watch(Origin origin, Label label) {
    if (RS_UNLIKELY(capturing())) write_text(origin, ScalarType::Label, label.table, label.index);
}

template <class Point, class Direction>
RS_DEVICE void ray(SourceLine where, const Point& origin, const Direction& direction, double t,
                   RayKind kind = RayKind::Unspecified) {
    if (!RS_UNLIKELY(armed())) return;
    Packed packed{};
    add_triple(packed, origin);
    add_triple(packed, direction);
    packed.add(static_cast<float>(t));
    packed.add(static_cast<U32>(kind));
    record_packed({"ray", where}, EventKind::Ray, packed);
}

/// Radiance must be finite and not negative.
RS_DEVICE void check_radiance(Origin origin, Triple color) {
    const bool finite = is_finite(color.x) && is_finite(color.y) && is_finite(color.z);
    if (!RS_UNLIKELY(!finite || color.x < 0 || color.y < 0 || color.z < 0)) return;
    const bool nan = is_nan(color.x) || is_nan(color.y) || is_nan(color.z);
    report(origin, nan ? FindingKind::Nan : (finite ? FindingKind::Negative : FindingKind::Inf));
}

template <class Rgb>
RS_DEVICE void contribute(Origin origin, const Rgb& color) {
    if (!RS_UNLIKELY(armed())) return;
    Packed packed{};
    add_triple(packed, color);
    if (capturing()) write_detail(origin, EventKind::Contribution, packed.payload);
    check_radiance(origin, to_triple(color, Rank<1>{}));
}

template <class Rgb>
RS_DEVICE void result(Origin origin, const Rgb& color) {
    check_radiance(origin, to_triple(color, Rank<1>{}));
    if (!RS_UNLIKELY(capturing())) return;
    Packed packed{};
    add_triple(packed, color);
    write_summary(origin, EventKind::Result, packed.payload);
}

RS_DEVICE void mark(Origin origin, EventKind kind, int a = 0, int b = 0) {
    if (RS_UNLIKELY(capturing())) write_detail(origin, kind, {{static_cast<U32>(a), static_cast<U32>(b)}});
}

RS_DEVICE bool check(Origin origin, bool holds) {
    if (RS_UNLIKELY(!holds)) report(origin, FindingKind::CheckFailed);
    return holds;
}

RS_DEVICE void pixel(SourceLine where, U32 x, U32 y) {
    if (RS_UNLIKELY(armed())) write_pixel({"pixel", where}, x, y);
}

RS_DEVICE void sample(SourceLine where, U32 index) {
    if (RS_UNLIKELY(armed())) write_sample({"sample", where}, index);
}

class Scope {
public:
    RS_DEVICE explicit Scope(Origin origin) { mark(origin, EventKind::ScopeBegin); }
    RS_DEVICE ~Scope() { mark({"", {"", 0}}, EventKind::ScopeEnd); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
};

} // namespace raystack::probe
