// The fields of comparisons, listed as in fields.h.
#pragma once

#include "protocol/fields.h"

namespace raystack::protocol {

void fields(Is<OtherBuild> auto& value, auto&& all) {
    auto& [arithmetic, debug, device] = value;
    all(arithmetic, debug, device);
}

void fields(Is<AskChanges> auto& value, auto&& all) {
    auto& [other, samples, causes] = value;
    all(other, samples, causes);
}

void fields(Is<AskCause> auto& value, auto&& all) {
    auto& [other, samples, pixel] = value;
    all(other, samples, pixel);
}

void fields(Is<AskBias> auto& value, auto&& all) {
    auto& [samples] = value;
    all(samples);
}

void fields(Is<Working> auto& value, auto&& all) {
    auto& [stage] = value;
    all(stage);
}

void fields(Is<ComparedPixel> auto& value, auto&& all) {
    auto& [cause, a, b] = value;
    all(cause, a, b);
}

void fields(Is<ValuePair> auto& value, auto&& all) {
    auto& [a, b, component, ulps] = value;
    all(a, b, component, ulps);
}

void fields(Is<Cause> auto& value, auto&& all) {
    auto& [kind, site, what, a, b, step, first, last, pixel, change, sample, first_sample,
           differing_samples] = value;
    all(kind, site, what, a, b, step, first, last, pixel, change, sample, first_sample, differing_samples);
}

void fields(Is<CauseGroup> auto& value, auto&& all) {
    auto& [worst, pixels] = value;
    all(worst, pixels);
}

void fields(Is<Changes> auto& value, auto&& all) {
    auto& [samples, pixels, changed, beyond_rounding, map, causes] = value;
    all(samples, pixels, changed, beyond_rounding, map, causes);
}

void fields(Is<PixelArea> auto& value, auto&& all) {
    auto& [x, y, width, height] = value;
    all(x, y, width, height);
}

void fields(Is<BiasedRegion> auto& value, auto&& all) {
    auto& [bounds, pixels, pixel, object, finite, mean, reference, channel, sigmas] = value;
    all(bounds, pixels, pixel, object, finite, mean, reference, channel, sigmas);
}

void fields(Is<BiasReport> auto& value, auto&& all) {
    auto& [samples, batches, frame, low, high, least_bias, tiles, regions, map] = value;
    all(samples, batches, frame, low, high, least_bias, tiles, regions, map);
}

constexpr Arithmetic last_of(Arithmetic /*any*/) {
    return Arithmetic::Fast;
}
constexpr Cause::Kind last_of(Cause::Kind /*any*/) {
    return Cause::Kind::Unrepeatable;
}

} // namespace raystack::protocol
