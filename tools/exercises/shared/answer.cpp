#include "shared/answer.hpp"

#include <fmt/format.h>

#include "shared/advice.hpp"
#include "shared/support.hpp"
#include "support/oclgrind_log.hpp"

namespace exercises {

bool Answer::suits_unset_search() const {
    return !is_host && has_only_plain_numbers(text);
}

std::string Answer::quote(std::size_t line) const {
    const std::vector<std::string> lines = lines_of(text);
    const bool known = line >= 1 && line <= lines.size();
    return excerpt(fmt::format("{}:{}: {}", file, line, known ? trimmed(lines[line - 1]) : ""), 1);
}

std::string Answer::wrong_signature(const std::string& difference) const {
    return fmt::format("Wrong name or signature: {}. The checker expects:\n{}", difference,
                       excerpt(declaration, 8));
}

std::string Answer::does_not_compile(const std::string& log) const {
    return "It does not compile. Start with the first error; the rest often follow from it.\n" +
           excerpt(without_overloads(log), 24) + advise_on_log(*this, log);
}

}  // namespace exercises
