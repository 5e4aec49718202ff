// What to run to: `pdf < 1e-6`, `object == floor && normal.y < 0`.
#pragma once

#include "analysis/sample_view.h"
#include "support/error.h"

namespace raystack {

class ConditionError : public InputError {
public:
    ConditionError(const std::string& cause, std::size_t offset);

    /// In bytes, from the start of the condition.
    std::size_t offset() const { return offset_; }

private:
    std::size_t offset_;
};

enum class Relation { Less, AtMost, Equal, Unequal, AtLeast, Greater };

/// A comparison of one value with a constant.
struct Test {
    std::string name; ///< as written, perhaps with a component: "normal.y", "x[3]", "direction.length"
    std::size_t offset = 0;
    Relation relation = Relation::Unequal;
    std::vector<double> numbers; ///< one, or a vector's; none if the constant is a word
    std::string word;            ///< the constant as written
};

struct Condition {
    /// Tests, or further clauses, of which all must hold, or any.
    struct Clause {
        bool needs_all = true;
        std::vector<std::size_t> tests;
        std::vector<Clause> clauses;
    };

    std::vector<Test> tests;
    Clause root;
};

/// Throws ConditionError.
Condition parse_condition(std::string_view text);

/// Throws ConditionError, listing the names that there are, if the capture has no value for one of the tests.
void require_names(const Condition& condition, const Capture& capture);

/// The steps of a track that record a value which passes its test, and leave the whole condition true.
///
/// A name stands for its latest value within the bounce. If nothing has exactly that name, it stands for any
/// that ends in it after a dot: `pdf` for `bsdf.pdf`. A vector passes a test against one number if any
/// component does. Each ray also gives `depth`, `kind` and `sample`, and the end of a path gives `end`.
std::vector<std::size_t> steps_where(const Condition& condition, const SampleView& samples, int track);

} // namespace raystack
