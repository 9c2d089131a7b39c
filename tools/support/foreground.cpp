#include "support/foreground.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <steps/error.hpp>

extern char** environ;  // NOLINT(readability-redundant-declaration): not every system declares it.

namespace tools {
namespace {

volatile std::sig_atomic_t child = 0;
volatile std::sig_atomic_t interrupt = 0;

/// A second request is not up to the program.
void pass_on(int signal) {
    if (child != 0) {
        kill(child, interrupt == 0 ? signal : SIGKILL);
    }
    interrupt = signal;
}

}  // namespace

int Ending::course_exit_code() const {
    if (interrupt != 0) {
        return 128 + interrupt;  // As shells report it.
    }
    const bool is_shared =
        exit_code <= steps::exit_environment || exit_code == steps::exit_unsupported;
    return is_shared && signal == 0 ? exit_code : steps::exit_wrong_result;
}

Ending run_in_foreground(std::vector<std::string> command) {
    std::vector<char*> words(command.size() + 1, nullptr);
    for (std::size_t i = 0; i < command.size(); ++i) {
        words[i] = command[i].data();
    }
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        std::signal(signal, pass_on);
    }
    pid_t id = 0;
    if (const int error = posix_spawnp(&id, words[0], nullptr, nullptr, words.data(), environ)) {
        throw steps::EnvironmentError{
            fmt::format("cannot run {}: {}", command[0], std::strerror(error))};
    }
    child = id;
    if (interrupt != 0) {
        kill(id, interrupt);
    }
    int status = 0;
    while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
    child = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 0, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
            interrupt};
}

}  // namespace tools
