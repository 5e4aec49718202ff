// The small pieces that every JSON report is made of.
#pragma once

#include "report/json_report.h"

#include <nlohmann/json.hpp>

namespace raystack {

/// [x, y]. The JSON library finds it by its name.
inline void to_json(Json& json, const Pixel& pixel) {
    json = {pixel.x, pixel.y};
}

template <class T>
Json or_null(const std::optional<T>& maybe) {
    return maybe ? Json(*maybe) : Json();
}

Json json_of_values(const std::vector<WatchedValue>& values);

} // namespace raystack
