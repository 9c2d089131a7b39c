#include "support/process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;  // NOLINT(readability-redundant-declaration): not every system declares it.

namespace tools {
namespace {

constexpr std::size_t kept_output = 64 * 1024;

volatile std::sig_atomic_t interrupt = 0;
pid_t parent = 0;

void throw_if_interrupted() {
    if (interrupt != 0) {
        throw Interrupted{interrupt};
    }
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1, nullptr);
    std::transform(words.begin(), words.end(), pointers.begin(),
                   [](std::string& word) { return word.data(); });
    return pointers;
}

std::vector<std::string> child_environment(const fs::path& temp_dir) {
    std::vector<std::string> settings{"TMPDIR=" + temp_dir.string()};
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string setting = *entry;
        if (!setting.starts_with("TMPDIR=")) {
            settings.push_back(setting);
        }
    }
    return settings;
}

/// The threads of this process that could run now, this one included. 0 if there is no /proc.
std::size_t running_threads() {
    std::size_t running = 0;
    std::error_code missing;
    for (const fs::directory_entry& thread : fs::directory_iterator{"/proc/self/task", missing}) {
        std::string line;
        std::ifstream stat{thread.path() / "stat"};
        std::getline(stat, line);
        const std::string state = line.substr(line.rfind(')') + 1);  // After the thread's name.
        running += state.starts_with(" R") || state.starts_with(" D") ? 1 : 0;
    }
    return running;
}

}  // namespace

// It leads a group of its own, so that one signal reaches all that it starts.
Process::Process(std::vector<std::string> command, const fs::path& temp_dir) {
    std::vector<std::string> environment = child_environment(temp_dir);
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot make a pipe"};
    }
    output_ = ends[0];
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addclose(&streams, output_);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    const int error = posix_spawnp(&id_, command.front().c_str(), &streams, &attributes,
                                   pointers_to(command).data(), pointers_to(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    close(ends[1]);
    if (error != 0) {
        close(output_);
        throw std::system_error{error, std::generic_category(), "cannot run " + command.front()};
    }
}

Process::~Process() {
    stop();
    close(output_);
}

/// Waits briefly for output, and returns whether there was any. A flood is read and dropped.
bool Process::read_into(std::string& text) const {
    pollfd wanted{.fd = output_, .events = POLLIN};
    if (poll(&wanted, 1, 20) <= 0) {
        return false;
    }
    std::array<char, 16 * 1024> piece{};
    const ssize_t bytes = read(output_, piece.data(), piece.size());
    if (bytes <= 0) {
        poll(nullptr, 0, 1);  // The pipe is closed, so the wait above no longer waits.
    } else if (text.size() < kept_output) {
        text.append(piece.data(), bytes);
    }
    return bytes > 0;
}

/// WNOWAIT keeps the id reserved, so that stop() cannot hit a stranger's process.
bool Process::has_ended() const {
    siginfo_t info{};
    return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/// Kills whatever is left of the group, and returns the leader's wait status.
int Process::stop() {
    int status = 0;
    if (id_ != 0) {
        kill(-id_, SIGKILL);
        while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
        }
        id_ = 0;
    }
    return status;
}

Ended Process::wait(std::chrono::seconds limit) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    Ended ended;
    while (!has_ended() && !ended.timed_out) {
        throw_if_interrupted();
        read_into(ended.output);
        ended.timed_out = std::chrono::steady_clock::now() > deadline;
    }
    const int status = stop();
    while (ended.output.size() < kept_output && read_into(ended.output)) {
    }
    if (WIFSIGNALED(status)) {
        ended.signal = strsignal(WTERMSIG(status));
    } else {
        ended.exit_code = WEXITSTATUS(status);
    }
    return ended;
}

bool is_installed(const std::string& command) {
    const auto is_program = [](const fs::path& path) {
        return access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path);
    };
    if (command.find('/') != std::string::npos) {
        return is_program(command);
    }
    const char* search_path = std::getenv("PATH");
    std::istringstream folders{search_path != nullptr ? search_path : ""};
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (is_program(fs::path{folder} / command)) {
            return true;
        }
    }
    return false;
}

void catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        std::signal(signal, [](int caught) { interrupt = caught; });
    }
}

void rest(std::chrono::milliseconds time) {
    poll(nullptr, 0, static_cast<int>(time.count()));
    throw_if_interrupted();
}

void remember_parent() {
    parent = getppid();
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);
}

void end_if_orphaned() {
    if (getppid() != parent) {
        kill(-getpid(), SIGKILL);
    }
}

void yield_to_other_threads() {
    // Threads that wake each other can all be asleep for a moment, so one look is not enough.
    constexpr int quiet_looks = 3;
    for (int look = 0, quiet = 0; look < 1000 && quiet < quiet_looks; ++look) {
        const std::size_t running = running_threads();
        quiet = running <= 1 ? quiet + 1 : 0;
        poll(nullptr, 0, running == 0 ? 20 : 1);
    }
}

std::size_t peak_memory() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss;
#else
    return usage.ru_maxrss * 1024;
#endif
}

void* load_symbol(const fs::path& library, const char* name) {
    void* handle = dlopen(library.c_str(), RTLD_NOW);
    void* symbol = handle != nullptr ? dlsym(handle, name) : nullptr;
    if (symbol == nullptr) {
        throw std::runtime_error{dlerror()};
    }
    return symbol;
}

void* hidden_symbol(const char* name) {
    return dlsym(RTLD_NEXT, name);
}

}  // namespace tools
