// Counting a kernel's memory accesses, which measures "faster" the same way on every machine.
#pragma once

#include <cstddef>
#include <optional>
#include <streambuf>
#include <string>

namespace exercises {

/// The accesses to one kind of memory. A vector is one access, however wide.
struct Traffic {
    std::size_t reads = 0;
    std::size_t writes = 0;
    std::size_t atomics = 0;

    std::size_t total() const { return reads + writes + atomics; }
};

struct Accesses {
    Traffic global;
    Traffic local;
};

/// The most accesses that a launch may make, of all kinds together.
struct Target {
    std::optional<std::size_t> global;
    std::optional<std::size_t> local;
};

/// While it lives, collects what Oclgrind's `--inst-counts` prints after a launch. Oclgrind runs
/// inside this process and prints to std::cout. What comes before the counts is the kernel's own
/// printf, which is passed on.
class InstructionCounts : private std::streambuf {
public:
    InstructionCounts();
    ~InstructionCounts() override;
    InstructionCounts(const InstructionCounts&) = delete;
    InstructionCounts& operator=(const InstructionCounts&) = delete;

    const std::string& text() const { return collected_; }

private:
    std::streamsize xsputn(const char* letters, std::streamsize count) override;
    int_type overflow(int_type letter) override;

    std::string collected_;
    std::streambuf* original_;
};

/// Adds up the text of InstructionCounts. Throws std::runtime_error if it holds no counts.
Accesses count_accesses(const std::string& text);

bool meets(const Accesses& accesses, const Target& target);

/// A table of the counts beside the target.
std::string tabulate_accesses(const Accesses& accesses, const Target& target);

}  // namespace exercises
