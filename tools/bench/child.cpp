#include "child.hpp"

#include <array>
#include <cerrno>
#include <deque>
#include <fstream>
#include <optional>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/socket.h>
#include <unistd.h>

#include <steps/error.hpp>
#include "support/files.hpp"
#include "support/process.hpp"

namespace bench {
namespace {

/// Nothing is ever sent on the lifeline, so the `read` returns only when our process has ended. It
/// waits in the background, in the program's process group, which `kill 0` reaches as a whole.
constexpr const char* launcher = R"(
    exec >"$TMPDIR/log" 2>&1
    export OMP_NUM_THREADS={threads} MKL_NUM_THREADS={threads} OPENBLAS_NUM_THREADS={threads}
    (read -r <&{lifeline}; rm -rf "$TMPDIR"; kill -KILL 0) {lines}<&- &
    exec "$@" <&{lines}
)";

/// Two connected sockets. A new program inherits only `theirs`.
struct Connection {
    Connection() {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
            throw std::system_error{errno, std::generic_category(), "cannot make a socket"};
        }
        ours = ends[0];
        theirs = ends[1];
        fcntl(ours, F_SETFD, FD_CLOEXEC);
    }
    ~Connection() {
        close_theirs();
        close(ours);
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    void close_theirs() {
        if (theirs >= 0) {
            close(std::exchange(theirs, -1));
        }
    }

    int ours = -1;
    int theirs = -1;
};

}  // namespace

struct Child::Parts {
    tools::ScratchDir folder;
    Connection lines;
    Connection lifeline;
    std::optional<tools::Process> process;
};

Child::Child(const std::vector<std::string>& command, std::size_t threads)
    : name_{command.front()}, parts_{std::make_unique<Parts>()} {
    const std::string script =
        fmt::format(launcher, fmt::arg("threads", threads), fmt::arg("lines", parts_->lines.theirs),
                    fmt::arg("lifeline", parts_->lifeline.theirs));
    std::vector<std::string> words{"bash", "-c", script, "bash"};
    words.insert(words.end(), command.begin(), command.end());
    parts_->process.emplace(words, folder());
    parts_->lines.close_theirs();
    parts_->lifeline.close_theirs();
}

Child::~Child() = default;

const std::filesystem::path& Child::folder() const {
    return parts_->folder.path();
}

std::string Child::ask(const std::string& line) const {
    const std::string question = line + "\n";
    if (send(parts_->lines.ours, question.data(), question.size(), MSG_NOSIGNAL) !=
        std::ssize(question)) {
        fail();
    }
    std::string answer;
    while (!answer.ends_with('\n')) {
        std::array<char, 1024> piece{};
        const ssize_t bytes = read(parts_->lines.ours, piece.data(), piece.size());
        if (bytes > 0) {
            answer.append(piece.data(), static_cast<std::size_t>(bytes));
        } else if (bytes == 0 || errno != EINTR) {
            fail();
        }
    }
    answer.pop_back();
    return answer;
}

void Child::fail() const {
    constexpr std::size_t shown = 8;
    std::deque<std::string> lines;
    std::ifstream log{folder() / "log"};
    for (std::string line; std::getline(log, line);) {
        lines.push_back("\n  " + line);
        if (lines.size() > shown) {
            lines.pop_front();
        }
    }
    throw steps::EnvironmentError{
        fmt::format("{} ended before it answered{}", name_, fmt::join(lines, ""))};
}

}  // namespace bench
