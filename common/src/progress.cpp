#include <steps/progress.hpp>

#include <chrono>
#include <cstdio>
#include <utility>

#include <fmt/format.h>
#include <steps/system.hpp>

namespace steps {
namespace {

void tick(const std::string& label, std::future<void> done) {
    std::string line;
    for (int seconds = 1; done.wait_for(std::chrono::seconds{1}) == std::future_status::timeout;
         ++seconds) {
        if (seconds >= 2) {
            line = fmt::format("{}... {} s", label, seconds);
            fmt::print(stderr, "\r{}", line);
        }
    }
    if (!line.empty()) {
        fmt::print(stderr, "\r{:{}}\r", "", line.size());
    }
}

}  // namespace

Progress::Progress(std::string label) {
    if (is_terminal(stderr)) {
        ticker_ = std::async(std::launch::async, tick, std::move(label), done_.get_future());
    }
}

Progress::~Progress() {
    done_.set_value();  // The ticker erases its line, and ticker_'s destructor waits for that.
}

}  // namespace steps
