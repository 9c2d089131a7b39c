#include "internal/signals.hpp"

#include <array>
#include <csignal>
#include <map>
#include <mutex>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace steps {
namespace {

#ifdef _WIN32

constexpr std::array interrupts{SIGINT, SIGTERM, SIGBREAK};
constexpr std::array crashes{SIGSEGV, SIGABRT};
using Action = void (*)(int);

Action handle(int signal, void (*handler)(int)) {
    return std::signal(signal, handler);
}

void restore(int signal, Action action) {
    std::signal(signal, action);
}

void write_error(const std::string& text) {
    _write(2, text.data(), static_cast<unsigned>(text.size()));
}

#else

constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
constexpr std::array crashes{SIGSEGV, SIGBUS, SIGABRT};
using Action = struct sigaction;

Action handle(int signal, void (*handler)(int)) {
    Action action{};
    Action before{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, &before);
    return before;
}

void restore(int signal, const Action& action) {
    sigaction(signal, &action, nullptr);
}

void write_error(const std::string& text) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), text.size());
}

#endif

std::map<int, Action> earlier_actions;
std::mutex delays_mutex;
int delays = 0;
volatile std::sig_atomic_t waiting_interrupt = 0;
std::string crash_text;
volatile std::sig_atomic_t has_crashed = 0;

}  // namespace

// Blocking the signals would not do: a driver's own threads would receive them instead.
DelayedInterrupts::DelayedInterrupts() {
    const std::lock_guard lock{delays_mutex};
    if (++delays > 1) {
        return;
    }
    waiting_interrupt = 0;
    for (const int signal : interrupts) {
        earlier_actions[signal] = handle(signal, [](int number) { waiting_interrupt = number; });
    }
}

DelayedInterrupts::~DelayedInterrupts() {
    const std::lock_guard lock{delays_mutex};
    if (--delays > 0) {
        return;
    }
    for (const int signal : interrupts) {
        restore(signal, earlier_actions[signal]);
    }
    if (waiting_interrupt != 0) {
        std::raise(waiting_interrupt);
    }
}

void print_on_crash(std::string text) {
    crash_text = std::move(text);
    for (const int signal : crashes) {
        earlier_actions[signal] = handle(signal, [](int number) {
            if (has_crashed == 0) {  // Each of a driver's threads may crash.
                has_crashed = 1;
                write_error(crash_text);
            }
            restore(number, earlier_actions.at(number));  // A sanitizer's, or the default.
            std::raise(number);
        });
    }
}

}  // namespace steps
