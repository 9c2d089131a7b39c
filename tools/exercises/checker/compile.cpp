#include "checker/compile.hpp"

#include <iomanip>
#include <sstream>

#include <fmt/format.h>

#include "shared/support.hpp"

namespace exercises {
namespace {

constexpr std::chrono::seconds compile_limit{120};

/// Gives the runner the function's address and its type, so that it never calls a wrong one.
constexpr const char* entry_point = R"(

#line 1 "steps-entry-point"
extern "C" void* steps_answer(const char** steps_type) {{
    *steps_type = typeid(::{0}).name();
    return reinterpret_cast<void*>(&::{0});
}}
)";

Ended run_compiler(std::vector<std::string> command, const Answer& answer,
                   const std::string& ending, const Mailbox& mailbox) {
    std::ostringstream source;
    source << "#line 1 " << std::quoted(answer.file) << '\n' << answer.text << ending;
    const fs::path path = mailbox.folder() / "answer.cpp";
    write_text(path, source.str());
    command.insert(command.end(), {path.string(), "-o", mailbox.compiled_answer().string()});
    return Process{command, mailbox.folder()}.wait(compile_limit);
}

}  // namespace

std::optional<Outcome> compile(const Mailbox& mailbox, const Describe& describe) {
    const Answer answer = mailbox.answer();
    if (const std::string wrong = describe("encoding", answer.text); !wrong.empty()) {
        return Outcome{Status::unsolved, wrong};
    }
    const std::vector<std::string> command = lines_of(read_text(STEPS_HOST_COMMAND_FILE));
    if (!is_installed(command.at(0))) {
        return Outcome{
            Status::unavailable,
            fmt::format("It needs the C++ compiler {}, which is missing.\n", command[0])};
    }
    Ended ended = run_compiler(command, answer, fmt::format(entry_point, answer.name), mailbox);
    if (ended.succeeded()) {
        return std::nullopt;
    }
    if (ended.timed_out) {
        return Outcome{Status::machine_failed, "the C++ compiler took too long, and was stopped"};
    }
    if (ended.output.find("steps-entry-point") != std::string::npos) {
        // Our lines fail if the function is missing, but also after a missing brace. Ask again.
        ended = run_compiler(command, answer, "\n", mailbox);
    }
    if (ended.succeeded()) {
        fs::remove(mailbox.compiled_answer());
        return Outcome{Status::unsolved,
                       describe("wrong-signature",
                                fmt::format("the file must define exactly one function called {}",
                                            answer.name))};
    }
    return Outcome{Status::unsolved, describe("does-not-compile", ended.output)};
}

}  // namespace exercises
