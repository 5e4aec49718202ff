#include "probe/request.h"

#include "report/shell_words.h"

#include <fmt/format.h>

namespace raystack::cli {
namespace {

/// A term and its flag have the same name and value.
std::vector<std::pair<const char*, std::string>> choice_of(const Request& request) {
    std::vector<std::pair<const char*, std::string>> terms;
    if (request.terms) return {{"terms", *request.terms}};
    if (request.pixel) {
        terms.emplace_back("pixel", fmt::format("{},{}", request.pixel->x, request.pixel->y));
    } else if (request.warp) {
        terms.emplace_back("warp", std::to_string(*request.warp));
    } else if (!request.scan) {
        terms.emplace_back("thread", std::to_string(request.thread.value_or(0)));
    }
    if (request.kernel) terms.emplace_back("kernel", *request.kernel);
    if (request.launch) terms.emplace_back("launch", std::to_string(*request.launch));
    return terms;
}

} // namespace

std::string terms_of(const Request& request) {
    std::vector<std::string> terms;
    if (request.scan) terms.emplace_back("scan");
    for (const auto& [name, value] : choice_of(request))
        terms.push_back(request.terms ? value : fmt::format("{}:{}", name, value));
    if (request.element) terms.push_back("element:" + *request.element);
    if (request.shapes) terms.emplace_back("shapes");
    if (request.orders) terms.emplace_back("orders");
    if (request.outputs) terms.emplace_back("outputs");
    if (request.records != default_records) terms.push_back(fmt::format("records:{}", request.records));
    if (request.tracked) terms.push_back(fmt::format("tracked:{}", *request.tracked));
    return fmt::format("{}", fmt::join(terms, ";"));
}

std::string flags_of(const Request& request) {
    std::vector<std::string> flags;
    for (const auto& [name, value] : choice_of(request))
        flags.push_back(fmt::format("--{} {}", name, shell_word(value)));
    return fmt::format("{}", fmt::join(flags, " "));
}

} // namespace raystack::cli
