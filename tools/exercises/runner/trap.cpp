#include "runner/trap.hpp"

#include <cstdint>
#include <new>
#include <set>

#include <sys/mman.h>

namespace exercises {
namespace {

std::set<Trap*> traps;

}  // namespace

Trap::Trap(std::size_t bytes)
    : data_{mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0)},
      bytes_{bytes} {
    if (data_ == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr)
        throw std::bad_alloc{};
    }
    traps.insert(this);
}

Trap::~Trap() {
    traps.erase(this);
    munmap(data_, bytes_);
}

void Trap::open() {
    mprotect(data_, bytes_, PROT_READ | PROT_WRITE);
}

void Trap::close() {
    // Set each time, since the compiler in a driver sets handlers of its own.
    struct sigaction action {};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGSEGV, &action, nullptr);
    sigaction(SIGBUS, &action, nullptr);  // What macOS sends.
    mprotect(data_, bytes_, PROT_NONE);
}

// On return the access is tried again: it then succeeds, or ends the process as a crash should.
void Trap::on_fault(int signal, siginfo_t* fault, void* /*context*/) {
    const auto address = reinterpret_cast<std::uintptr_t>(fault->si_addr);
    for (Trap* trap : traps) {
        if (address - reinterpret_cast<std::uintptr_t>(trap->data_) < trap->bytes_) {
            trap->used_ = 1;
            trap->open();
            return;
        }
    }
    std::signal(signal, SIG_DFL);
}

}  // namespace exercises
