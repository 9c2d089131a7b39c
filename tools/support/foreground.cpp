#include "support/foreground.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>
#include <steps/error.hpp>

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace tools {
namespace {

volatile std::sig_atomic_t child = 0;
volatile std::sig_atomic_t forwarded_signal = 0;

/// A second request is not up to the program.
void pass_on(int signal) {
    if (child != 0) {
        kill(child, forwarded_signal == 0 ? signal : SIGKILL);
    }
    forwarded_signal = signal;
}

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

/// In a new process. No handler sees SIGKILL, so the system is asked to pass that one on.
[[noreturn]] void become(const std::vector<char*>& words, pid_t parent) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    for (const int signal : stop_signals) {
        std::signal(signal, SIG_DFL);
    }
    if (getppid() == parent && forwarded_signal == 0) {
        execvp(words[0], words.data());
        fmt::print(stderr, "error: cannot run {}: {}\n", words[0], std::strerror(errno));
    }
    _exit(steps::exit_environment);
}

}  // namespace

int Ending::course_exit_code() const {
    if (forwarded_signal != 0) {
        return 128 + forwarded_signal;  // As shells report it.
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
    for (const int signal : stop_signals) {
        std::signal(signal, pass_on);
    }
    const pid_t parent = getpid();
    const pid_t id = fork();
    if (id == 0) {
        become(words, parent);
    }
    if (id < 0) {
        throw steps::EnvironmentError{
            fmt::format("cannot run {}: {}", command[0], std::strerror(errno))};
    }
    child = id;
    if (forwarded_signal != 0) {
        kill(id, forwarded_signal);
    }
    int status = 0;
    while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
    child = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 0, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
            forwarded_signal};
}

}  // namespace tools
