#include "analysis/condition.h"

#include <fmt/core.h>

#include <cctype>
#include <charconv>

namespace raystack {
namespace {

std::optional<double> number_in(std::string_view word) {
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    if (word.starts_with('+')) word.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    const std::string_view rest = word.substr(end - word.data());
    return error == std::errc() && (rest.empty() || rest == "f") ? std::optional(number) : std::nullopt;
}

class ConditionParser {
public:
    explicit ConditionParser(std::string_view text) : text_(text) {}

    Condition parse() && {
        condition_.root = alternatives(0);
        if (at_ < text_.size()) fail("expected a comparison, && or ||");
        return std::move(condition_);
    }

private:
    static constexpr int deepest = 32;

    [[noreturn]] void fail(const std::string& cause) const { throw ConditionError(cause, at_); }

    void skip_spaces() {
        while (at_ < text_.size() && std::isspace(static_cast<unsigned char>(text_[at_])) != 0) ++at_;
    }

    bool take(std::string_view token) {
        skip_spaces();
        if (!text_.substr(at_).starts_with(token)) return false;
        at_ += token.size();
        return true;
    }

    bool at_quote() const { return at_ < text_.size() && (text_[at_] == '"' || text_[at_] == '\''); }

    /// Up to a space or an operator, or else between quotes.
    std::string word(const char* expected) {
        skip_spaces();
        const bool quoted = at_quote();
        const std::size_t end = quoted ? text_.find(text_[at_], at_ + 1)
                                       : std::min(text_.find_first_of(" \t<>=!&|(),", at_), text_.size());
        if (end == std::string_view::npos) fail("this quote is never closed");
        if (end == at_) fail(fmt::format("expected {}", expected));
        const std::size_t begin = quoted ? at_ + 1 : at_;
        at_ = quoted ? end + 1 : end;
        return std::string(text_.substr(begin, end - begin));
    }

    Condition::Clause alternatives(int depth) {
        if (depth > deepest) fail(fmt::format("too many brackets; the limit is {} levels", deepest));
        Condition::Clause any{.needs_all = false};
        for (bool more = true; more; more = take("||")) {
            Condition::Clause all;
            for (bool also = true; also; also = take("&&")) {
                if (take("(")) {
                    all.clauses.push_back(alternatives(depth + 1));
                    if (!take(")")) fail("expected )");
                } else {
                    all.tests.push_back(condition_.tests.size());
                    condition_.tests.push_back(test());
                }
            }
            any.clauses.push_back(std::move(all));
        }
        return any;
    }

    std::optional<Relation> relation() {
        using enum Relation;
        constexpr std::array<std::pair<std::string_view, Relation>, 7> signs = {{{"<=", AtMost},
                                                                                 {">=", AtLeast},
                                                                                 {"==", Equal},
                                                                                 {"!=", Unequal},
                                                                                 {"<", Less},
                                                                                 {">", Greater},
                                                                                 {"=", Equal}}};
        for (const auto& [sign, meaning] : signs)
            if (take(sign)) return meaning;
        return {};
    }

    double number() {
        skip_spaces();
        const std::size_t begin = at_;
        if (const std::optional<double> found = number_in(word("a number"))) return *found;
        throw ConditionError("expected a number", begin);
    }

    Test test() {
        const bool negated = take("!");
        skip_spaces();
        Test result{.offset = at_};
        result.name = word("the name of a value");
        const std::optional<Relation> given = negated ? std::nullopt : relation();
        result.relation = given.value_or(negated ? Relation::Equal : Relation::Unequal);
        if (!given) {
            result.numbers = {0};
        } else if (take("(")) {
            for (bool more = true; more; more = take(",")) result.numbers.push_back(number());
            if (!take(")")) fail("expected a comma or )");
        } else if (given != Relation::Equal && given != Relation::Unequal) {
            result.numbers = {number()};
        } else {
            const bool quoted = at_quote();
            result.word = word("a number or a name");
            if (const auto found = number_in(result.word); found && !quoted) result.numbers = {*found};
        }
        return result;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    Condition condition_;
};

} // namespace

ConditionError::ConditionError(const std::string& cause, std::size_t offset)
    : InputError(fmt::format("at column {} of the condition: {}", offset + 1, cause)), offset_(offset) {}

Condition parse_condition(std::string_view text) {
    return ConditionParser(text).parse();
}

} // namespace raystack
