#include "simulator/driver/service.hpp"

#include <cstdio>
#include <cstdlib>

#include <unistd.h>

#include "simulator/link/connection.hpp"

namespace driver {
namespace {

constexpr int exit_environment = 3;

/// A program that went on would compute with results that no kernel has made.
[[noreturn]] void end_program(const std::string& cause) {
    std::fflush(stdout);
    std::fprintf(stderr, "error: the simulated GPU cannot go on: %s\n", cause.c_str());
    std::_Exit(exit_environment);
}

std::string socket_path() {
    const char* path = std::getenv(simulator::socket_variable);
    if (path == nullptr || *path != '/') {
        end_program("no simulator is running. Start the program with `inspect -- PROGRAM`.");
    }
    return path;
}

/// After a fork, the child must not talk on its parent's connection.
const simulator::Connection& connection() {
    static pid_t owner = 0;
    auto& line = lasting<std::unique_ptr<simulator::Connection>>();
    if (owner != getpid()) {
        line = std::make_unique<simulator::Connection>(socket_path());
        owner = getpid();
    }
    return *line;
}

}  // namespace

Reply ask(const std::vector<std::string_view>& request, cl_int code) {
    try {
        return Reply{connection().ask(request)};
    } catch (const simulator::Refused& refused) {
        if (refused.reason == "broken") {
            end_program(refused.what());
        }
        throw Failure{refused.reason == "invalid" ? code : CL_OUT_OF_RESOURCES};
    }
}

void lack(const std::string& what, cl_int code) {
    ask({"gpu-refuse", "unsupported",
         "The program uses " + what + ", which the simulated GPU lacks."});
    throw Failure{code};
}

void report_fault(std::string_view kind, const std::string& paragraph) {
    ask({"gpu-fault", kind, paragraph});
}

Engine::Engine() {
    Reply reply = ask({"gpu-engine"});
    largest_group = reply.number();
    sub_group_size = reply.number();
    device_events = reply.code();
    constant_bytes = reply.number();
    printed_bytes = reply.number();
    extensions = reply.text();
    features = reply.text();
    while (reply.has_more()) {
        formats.push_back({{reply.code(), reply.code()}, reply.number()});
    }
}

}  // namespace driver
