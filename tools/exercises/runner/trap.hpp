// Memory that notices when it is used at the wrong time. It needs POSIX.
#pragma once

#include <csignal>
#include <cstddef>

namespace exercises {

/// Pages of its own. An access while they are closed is noted, and then goes on as if they were
/// open.
class Trap {
public:
    explicit Trap(std::size_t bytes);
    ~Trap();
    Trap(const Trap&) = delete;
    Trap& operator=(const Trap&) = delete;

    void* data() const { return data_; }
    std::size_t size() const { return bytes_; }

    void open();
    void close();

    bool was_used_while_closed() const { return used_ != 0; }

private:
    static void on_fault(int signal, siginfo_t* fault, void* context);

    void* data_;
    std::size_t bytes_;
    volatile std::sig_atomic_t used_ = 0;
};

}  // namespace exercises
