#include "report/json_fields.h"

#include <cmath>

namespace raystack {

Json json_of_scalar(const Scalar& scalar) {
    return std::visit(
        [&]<class T>(const T& held) -> Json {
            if constexpr (std::is_same_v<T, Unset> || std::is_same_v<T, Address>) {
                return to_text(scalar);
            } else if constexpr (std::is_floating_point_v<T>) {
                if (std::is_same_v<T, float> && bits_of(static_cast<float>(held)) == probe::unset_word)
                    return "unset";
                if (std::isnan(held)) return "nan";
                if (std::isinf(held)) return held > 0 ? "inf" : "-inf";
                return static_cast<double>(held);
            } else {
                return held;
            }
        },
        scalar);
}

Json json_number(float number) {
    return json_of_scalar(number);
}

Json json_numbers(const Float3& vector) {
    return {json_number(vector[0]), json_number(vector[1]), json_number(vector[2])};
}

Json json_of_value(const WatchedValue& value) {
    Json components = Json::array();
    for (const Scalar& scalar : value.components) components.push_back(json_of_scalar(scalar));
    return {{"name", value.site.name}, {"value", components.size() == 1 ? components[0] : components},
            {"bits", value.bits},      {"file", value.site.file},
            {"line", value.site.line}, {"scope", value.scope}};
}

Json json_of_values(const std::vector<WatchedValue>& values) {
    Json list = Json::array();
    for (const WatchedValue& value : values) list.push_back(json_of_value(value));
    return list;
}

} // namespace raystack
