#include "format/json_tree.h"

#include "format/scene_limits.h"
#include "support/error.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <iconv.h>

#include <algorithm>
#include <clocale>
#include <optional>
#include <sstream>

namespace raystack {
namespace {

using Kind = JsonValue::Kind;

/// As Notepad's "Unicode" and PowerShell's > write it.
bool is_utf16(std::string_view text) {
    return text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
}

std::optional<std::string> from_utf16(std::string bytes) {
    std::string text(bytes.size() / 2 * 3, '\0');
    char *in = bytes.data(), *out = text.data();
    std::size_t in_left = bytes.size(), out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return {};
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    text.resize(text.size() - out_left);
    return in_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

/// The parser's diagnosis, less its preamble and its quotation of the input, which may be long or binary.
std::string diagnosis(std::string message, const std::string& token) {
    const std::string quotation = "; last read: '" + token + "'";
    if (const auto at = message.find(quotation); at != std::string::npos) message.erase(at, quotation.size());
    const auto dash = message.find(" - ");
    message.erase(0, dash != std::string::npos ? dash + 3 : message.find("] ") + 2);
    if (message.find("backslash") != std::string::npos) message += "; write paths with forward slashes";
    if (message.find("UTF-8") != std::string::npos) message += "; save the file as UTF-8";
    if (message.starts_with("unexpected '}'; expected string") ||
        message.starts_with("unexpected ']'; expected '['"))
        message += "; remove any comma before the bracket";
    return message;
}

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    TreeBuilder(std::string_view text, std::filesystem::path file)
        : text_(text), file_(std::move(file)), stream_(std::string(text)) {}

    JsonValue build() {
        nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json, /*strict=*/true,
                                  /*ignore_comments=*/true);
        return std::move(top_.children.front());
    }

    bool null() override { return add(Kind::Null, "null"); }
    bool boolean(bool value) override { return add(Kind::Boolean, value ? "true" : "false"); }
    bool number_unsigned(number_unsigned_t value) override {
        return add(Kind::Number, std::to_string(value));
    }
    bool number_integer(number_integer_t negative) override {
        return add(Kind::Number, negative == 0 ? "-0" : std::to_string(negative));
    }
    bool number_float(number_float_t /*rounded*/, const string_t& token) override {
        std::string digits = token; // the parser has put the locale's decimal point in it
        std::ranges::replace(digits, *std::localeconv()->decimal_point, '.');
        return add(Kind::Number, std::move(digits));
    }
    bool string(string_t& value) override { return add(Kind::String, value); }
    bool binary(binary_t& /*never in text*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Kind::Object); }
    bool start_array(std::size_t /*size*/) override { return open(Kind::Array); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        key_ = name;
        key_line_ = line();
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& token,
                     const nlohmann::json::exception& error) override {
        const std::string cause = diagnosis(error.what(), token);
        if (key_.empty()) throw InputError("not a RayStack scene, nor any JSON: " + cause, file_, line());
        throw InputError(fmt::format(R"(invalid JSON after "{}": {})", key_, cause), file_, line());
    }

private:
    /// The line of the last character that the parser took.
    int line() {
        const std::streamoff taken = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        for (; counted_ + 1 < taken; ++counted_)
            if (text_[counted_] == '\n') ++line_;
        return line_;
    }

    bool add(Kind kind, std::string text) {
        JsonValue& parent = *open_.back();
        const bool keyed = parent.kind == Kind::Object;
        parent.children.push_back({kind, keyed ? key_line_ : line(), keyed ? key_ : "", std::move(text)});
        return true;
    }

    bool open(Kind kind) {
        if (open_.size() > deepest_brackets)
            throw InputError(
                fmt::format("not a RayStack scene: its brackets nest too deeply; the limit is {} levels",
                            deepest_brackets),
                file_, line());
        add(kind, {});
        open_.push_back(&open_.back()->children.back());
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    std::filesystem::path file_;
    std::istringstream stream_;
    std::streamoff counted_ = 0;
    int line_ = 1;
    std::string key_;
    int key_line_ = 0;
    JsonValue top_; ///< its only child is the document
    std::vector<JsonValue*> open_{&top_};
};

} // namespace

const JsonValue* JsonValue::find(std::string_view wanted) const {
    const auto child = std::ranges::find(children, wanted, &JsonValue::key);
    return child == children.end() ? nullptr : &*child;
}

JsonValue parse_json(std::string_view text, const std::filesystem::path& file) {
    scene_limit.check(text.size(), file);
    if (count_json_values(text) > most_json_values)
        throw InputError(fmt::format("too large: the limit for a scene is {} values", most_json_values),
                         file);
    if (text.substr(0, 2).find('\0') != std::string_view::npos)
        throw InputError("not a RayStack scene, or UTF-16 with no byte-order mark; save it as UTF-8", file,
                         1);
    if (!is_utf16(text)) return TreeBuilder(text, file).build();
    const std::optional<std::string> converted = from_utf16(std::string(text));
    if (!converted) throw InputError("this file starts as UTF-16, but is damaged; save it as UTF-8", file);
    return TreeBuilder(*converted, file).build();
}

bool is_plain_json(std::string_view text) {
    if (is_utf16(text)) return nlohmann::json::accept(from_utf16(std::string(text)).value_or(""));
    return nlohmann::json::accept(text);
}

} // namespace raystack
