#include "internal/replace_file.hpp"

#include <csignal>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

#include "support/test.hpp"

using namespace steps::test;
namespace fs = std::filesystem;

TEST_CASE("Ctrl-C in the middle of a write leaves one whole file and no other") {
    const ScratchDir folder;
    const fs::path path = folder.path() / "file";
    const std::string bytes(4'000'000, 'x');
    write_file(path, bytes);
    const auto files = [&] { return std::distance(fs::directory_iterator{folder.path()}, {}); };

    const pid_t writer = fork();
    REQUIRE(writer >= 0);
    if (writer == 0) {
        std::signal(SIGINT, SIG_DFL);
        for (int i = 0; i < 2000; ++i) {
            steps::replace_file(path, bytes);
        }
        _exit(0);
    }
    int status = 0;
    while (files() < 2) {  // Until the temporary file is there.
        REQUIRE(waitpid(writer, &status, WNOHANG) == 0);
        std::this_thread::yield();
    }
    kill(writer, SIGINT);
    waitpid(writer, &status, 0);
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGINT));
    CHECK(files() == 1);
    CHECK((read_file(path) == bytes));
}
