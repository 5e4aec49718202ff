#include "format/json_tree.h"

#include "support/error.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <clocale>
#include <sstream>

namespace raystack {
namespace {

using Kind = JsonValue::Kind;

/// Far more than a scene needs, and little enough for a recursive destructor.
constexpr std::size_t deepest = 64;

/// The parser's diagnosis, less its preamble and its quotation of the input, which may be long or binary.
std::string diagnosis(std::string message, const std::string& token) {
    const std::string quotation = "; last read: '" + token + "'";
    if (const auto at = message.find(quotation); at != std::string::npos) message.erase(at, quotation.size());
    const auto dash = message.find(" - ");
    message.erase(0, dash != std::string::npos ? dash + 3 : message.find("] ") + 2);
    if (message.find("backslash") != std::string::npos) message += "; write paths with forward slashes";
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
        if (open_.size() > deepest)
            throw InputError("not a RayStack scene: its brackets nest too deeply", file_, line());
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
    return TreeBuilder(text, file).build();
}

bool is_plain_json(std::string_view text) {
    return nlohmann::json::accept(text);
}

} // namespace raystack
