// RAYSTACK_CAPTURE: what a program is asked to capture.
#pragma once

#include <raystack/probe/record.h>

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace raystack::probe {

constexpr U32 usual_records = 1U << 20, most_records = 1U << 24, most_tracked = 1U << 28;

struct Request {
    Choice choice = Choice::Nobody;
    U64 chosen = 0;
    U32 x = 0, y = 0;
    std::string kernel; ///< empty for all
    std::optional<U32> launch;
    std::string array; ///< with `index`, the element whose whole history is wanted
    U32 index = 0;
    bool shapes = false;
    bool orders = false;
    bool outputs = false;
    Gathering gathering{Harvest::None, 0, 0, any_bounce, 0};
    U32 records = usual_records;
    U32 tracked = 0; ///< 0 to go by the arrays that the host makes

    /// "render" also names `ns::render` and `render<float>`.
    bool names(std::string_view spelling) const {
        if (kernel.empty() || spelling == kernel) return true;
        if (!spelling.empty() && spelling.front() == '(') spelling = spelling.substr(1, spelling.size() - 2);
        const std::string_view bare = spelling.substr(0, spelling.find('<'));
        return spelling == kernel || bare == kernel || bare.substr(bare.rfind(':') + 1) == kernel;
    }
};

template <class Number>
bool read_number(std::string_view text, Number& number) {
    const char* end = text.data() + text.size();
    const auto result =
        std::from_chars(text.data(), end, number); // NOLINT(bugprone-suspicious-stringview-data-usage)
    return result.ec == std::errc() && result.ptr == end;
}

inline bool read_term(std::string_view term, Request& request) {
    const std::size_t colon = term.find(':');
    const std::string_view key = term.substr(0, colon);
    if (colon == std::string_view::npos) {
        request.shapes = request.shapes || key == "shapes";
        request.orders = request.orders || key == "shapes" || key == "orders";
        request.outputs = request.outputs || key == "outputs";
        return key == "scan" || key == "shapes" || key == "orders" || key == "outputs" || key.empty();
    }
    const std::string_view value = term.substr(colon + 1);
    if (key == "thread" || key == "warp") {
        request.choice = key == "thread" ? Choice::Thread : Choice::Warp;
        return read_number(value, request.chosen);
    }
    if (key == "pixel") {
        const std::size_t comma = value.find(',');
        request.choice = Choice::Pixel;
        return comma != std::string_view::npos && read_number(value.substr(0, comma), request.x) &&
               read_number(value.substr(comma + 1), request.y);
    }
    if (key == "element") {
        const std::size_t bracket = value.rfind('[');
        request.array = value.substr(0, bracket);
        return bracket != std::string_view::npos && bracket > 0 && value.back() == ']' &&
               read_number(value.substr(bracket + 1, value.size() - bracket - 2), request.index);
    }
    if (key == "gather") {
        request.choice = Choice::Everyone;
        request.gathering.name = hash_of_name(std::string(value).c_str());
        request.gathering.harvest =
            value == "path-length" ? Harvest::PathLength
                                   : (value == "stack-high-water" ? Harvest::StackHighWater : Harvest::Value);
        return !value.empty();
    }
    if (key == "line") return read_number(value, request.gathering.line);
    if (key == "bounce") return read_number(value, request.gathering.bounce);
    if (key == "sample") return read_number(value, request.gathering.sample);
    if (key == "kernel") return !(request.kernel = value).empty();
    if (key == "launch") return read_number(value, request.launch.emplace());
    if (key == "tracked") return read_number(value, request.tracked) && request.tracked <= most_tracked;
    return key == "records" && read_number(value, request.records) && request.records >= 16 &&
           request.records <= most_records;
}

/// What is wrong with the text, or "".
inline std::string read_request(std::string_view text, Request& request) {
    for (std::size_t start = 0; start < text.size();) {
        std::string_view term = text.substr(start, text.find(';', start) - start);
        start += term.size() + 1;
        while (!term.empty() && term.front() == ' ') term.remove_prefix(1);
        while (!term.empty() && term.back() == ' ') term.remove_suffix(1); // as `set X=1 && ...` leaves one
        if (read_term(term, request)) continue;
        return "RAYSTACK_CAPTURE cannot have \"" + std::string(term) +
               "\". It takes pixel:X,Y, thread:N, warp:N, gather:NAME or scan, and then, each after a "
               "semicolon: kernel:NAME, launch:N, element:NAME[I], shapes, orders, outputs, records:N (16 to "
               "16777216), tracked:N (up to 268435456); and for gather, sample:N, bounce:N, line:N";
    }
    return "";
}

} // namespace raystack::probe
