#include "simulator/link/service.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <steps/error.hpp>

#include "support/process.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every system declares it.

namespace simulator {
namespace {

namespace fs = std::filesystem;

constexpr int listening_socket = 3;  // As in service/serve.ts.

}  // namespace

void require_engine(const std::string& script) {
    const char* missing = nullptr;
    if (!tools::is_installed("node")) {
        missing = "Node.js 18 or newer, and there is no `node` on the search path";
    } else if (!fs::exists(STEPS_CLANG_PACKAGE) || !fs::exists(script)) {
        missing = "its packages from npm, which are missing or came after the last build";
    } else {
        return;
    }
    throw steps::Unsupported{
        fmt::format("The simulator needs {}.\n`scripts/run` installs what is missing, and builds "
                    "it. \"The simulator\" in docs/setup.md has the steps for other systems.",
                    missing)};
}

void require_driver() {
    if (!fs::exists(STEPS_SIMULATOR_DRIVER)) {
        throw steps::Unsupported{
            "The simulated GPU is an OpenCL driver, and this build has no loader that could load "
            "it.\n\"The simulator\" in docs/setup.md says how to build with one."};
    }
}

Service::Service(const std::string& script) {
    require_engine(script);
    tools::write_text(folder_.path() / "vendors/simulator.icd", STEPS_SIMULATOR_DRIVER "\n");
    const int listening = listen_at(socket());
    fcntl(listening, F_SETFD, 0);  // It may have the service's number already.

    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, listening, listening_socket);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    std::array<std::string, 3> words{"node", script, std::to_string(getpid())};
    const std::array<char*, 4> pointers{words[0].data(), words[1].data(), words[2].data()};
    const int error =
        posix_spawnp(&process_, pointers[0], &streams, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    close(listening);
    if (error != 0) {
        throw steps::EnvironmentError{fmt::format("cannot run node: {}", std::strerror(error))};
    }
}

Service::~Service() {
    kill(process_, SIGKILL);
    while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::vector<std::string> Service::on_simulated_gpu(const std::vector<std::string>& command) const {
    // One loader needs the slash after the folder.
    std::vector<std::string> words{
        "env", "-uSTEPS_DEVICE", "-uOCL_ICD_FILENAMES",
        fmt::format("OCL_ICD_VENDORS={}/vendors/", folder_.path().string()),
        fmt::format("{}={}", socket_variable, socket())};
    words.insert(words.end(), command.begin(), command.end());
    return words;
}

}  // namespace simulator
