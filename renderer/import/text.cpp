#include "import/text.h"

#include "support/error.h"

#include <iconv.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <limits>
#include <optional>

namespace raystack {
namespace {

bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

/// Nothing if `bytes` is not valid in that encoding.
std::optional<std::string> convert(std::string& bytes, const char* encoding) {
    std::string text(3 * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (in_left != 0) return std::nullopt;
    text.resize(text.size() - out_left);
    return text;
}

} // namespace

std::string to_utf8(std::string bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; })) return bytes;
    const bool wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    // Latin-1 has a letter for the five bytes that Windows-1252 leaves out.
    for (const char* encoding : {wide ? "UTF-16" : "UTF-8", "WINDOWS-1252", "ISO-8859-1"})
        if (std::optional<std::string> text = convert(bytes, encoding)) return std::move(*text);
    throw InputError("cannot convert the text to UTF-8");
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view take_line(std::string_view& text) {
    const auto end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return trimmed(line);
}

std::string_view take_word(std::string_view& text) {
    text = trimmed(text);
    const std::string_view word(text.begin(), std::ranges::find_if(text, is_space));
    text = trimmed(text.substr(word.size()));
    return word;
}

bool take_leading_number(std::string_view& word, double& number) {
    const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
    std::string pointed(digits);
    std::ranges::replace(pointed, ',', '.');
    const auto [end, error] = std::from_chars(pointed.data(), pointed.data() + pointed.size(), number);
    if (error != std::errc{}) return false;
    word = digits.substr(end - pointed.data());
    if (word.starts_with("#IN") || word.starts_with("#QNAN") || word.starts_with("#SNAN")) {
        number = std::numeric_limits<double>::quiet_NaN();
        word = {};
    }
    return true;
}

bool take_number(std::string_view& text, double& number) {
    std::string_view rest = text;
    std::string_view word = take_word(rest);
    double value = 0;
    if (!take_leading_number(word, value) || !word.empty()) return false;
    number = value;
    text = rest;
    return true;
}

bool take_number(std::string_view& text, float& number) {
    double value = 0;
    if (!take_number(text, value)) return false;
    number = static_cast<float>(value);
    return true;
}

std::string quoted_word(std::string_view word) {
    constexpr std::size_t longest = 60;
    return '"' + to_utf8(std::string(word.substr(0, longest))) + '"';
}

std::string percent_decoded(std::string_view uri) {
    std::string decoded;
    while (!uri.empty()) {
        std::uint8_t byte = 0;
        const bool escaped = uri.size() >= 3 && uri[0] == '%' &&
                             std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
        decoded += escaped ? static_cast<char>(byte) : uri[0];
        uri.remove_prefix(escaped ? 3 : 1);
    }
    return decoded;
}

} // namespace raystack
