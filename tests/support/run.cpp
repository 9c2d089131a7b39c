#include "support/run.hpp"

#include <cstdlib>
#include <stdexcept>

#include <doctest/doctest.h>
#include <steps/system.hpp>

#include "support/files.hpp"

namespace steps::test {
namespace {

// Some releases of Khronos's loader cut this list short, in place, at a process's first OpenCL
// call. So it is read before then, and passed on to every program that a test starts.
const std::string driver_list = environment_variable("OCL_ICD_FILENAMES");

std::string shell_words(const Words& words) {
    std::string text;
    for (const std::string& word : words) {
        text += " '";
        for (const char letter : word) {
            text += letter == '\'' ? std::string{"'\\''"} : std::string{letter};
        }
        text += '\'';
    }
    return text;
}

void check_verdict(const Run& run, int exit_code, std::string_view word, std::string_view text) {
    INFO(run.transcript());
    CHECK(run.exit_code == exit_code);
    CHECK(run.last_line().starts_with(word));
    CHECK_MESSAGE(contains(run.out, text), "expected: ", std::string{text});
}

}  // namespace

Words join(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string Run::last_line() const {
    const std::string text = out.substr(0, out.find_last_not_of('\n') + 1);
    return text.substr(text.rfind('\n') + 1);
}

std::string Run::transcript() const {
    return "$" + command + "\n" + out + err + "exit code " + std::to_string(exit_code);
}

std::string program_path(std::string_view name) {
    return to_text(build_dir() / "bin" / name);
}

Run run_command(const Words& command, const Setting& setting) {
    const ScratchDir streams;
    const ScratchDir empty;
    const std::string directory =
        setting.directory.empty() ? empty.text() : to_text(setting.directory);
    const std::string words = shell_words(join(join({"env"}, setting.environment), command));

    std::string script = "cd" + shell_words({directory}) + " && ";
    if (!driver_list.empty()) {
        script += "export" + shell_words({"OCL_ICD_FILENAMES=" + driver_list}) + " && ";
    }
    script += words + " </dev/null >" + shell_words({streams.text("out")}) + " 2>" +
              shell_words({streams.text("err")}) + "; echo $? >" +
              shell_words({streams.text("code")});
    if (std::system(script.c_str()) != 0) {
        throw std::runtime_error{"the shell could not run:" + words};
    }
    return {words, std::stoi(read_file(streams.path() / "code")), read_file(streams.path() / "out"),
            read_file(streams.path() / "err")};
}

Run run_program(std::string_view name, const Words& arguments, const Setting& setting) {
    return run_command(join({program_path(name)}, arguments), setting);
}

Run run_into_full_disk(std::string_view name, const Words& arguments) {
    return run_command(
        join({"sh", "-c", R"(exec "$0" "$@" >/dev/full)", program_path(name)}, arguments));
}

bool is_installed(const std::string& name) {
    return run_command({"sh", "-c", "command -v \"$0\"", name}).exit_code == 0;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

void check_passes(const Run& run, std::string_view text) {
    check_verdict(run, 0, "PASS", text);
}

void check_fails(const Run& run, std::string_view text) {
    check_verdict(run, 1, "FAIL", text);
}

void check_refuses(const Run& run, int exit_code, std::string_view text) {
    INFO(run.transcript());
    CHECK(run.exit_code == exit_code);
    CHECK_MESSAGE(contains(run.err, text), "expected: ", std::string{text});
    CHECK_FALSE(run.last_line().starts_with("PASS"));
}

}  // namespace steps::test
