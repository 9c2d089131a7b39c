#include "runner/access_counts.hpp"

#include <iostream>
#include <stdexcept>

#include <fmt/format.h>

#include "shared/support.hpp"

namespace exercises {
namespace {

/// Adds `count` runs of one instruction, if it touches the memory called `space`. Oclgrind lists
/// built-in functions as calls, and only their mangled names tell the address space, by `number`.
void add(Traffic& traffic, const std::string& space, char number, const std::string& instruction,
         std::size_t count) {
    const auto has = [&](const std::string& part) {
        return instruction.find(part) != std::string::npos;
    };
    const std::string pointer = std::string{"PU3AS"} + number;
    if (instruction.starts_with("load " + space) || (has("vload") && has(pointer))) {
        traffic.reads += count;
    } else if (instruction.starts_with("store " + space) || (has("vstore") && has(pointer))) {
        traffic.writes += count;
    } else if ((has("atomic_") || has("atom_")) && has(pointer)) {
        traffic.atomics += count;
    } else if (has("async_work_group") && has(pointer)) {
        (has(pointer + 'K') ? traffic.reads : traffic.writes) += count;  // K is const: the source.
    } else if (has("llvm.mem")) {  // A struct's assignment: llvm.memcpy.p0i8.p1i8 is to, from.
        const std::string place = std::string{".p"} + number;
        traffic.writes += has("memcpy" + place) || has("memset" + place) ? count : 0;
        traffic.reads += has("i8" + place) ? count : 0;
    }
}

bool is_within(const Traffic& traffic, std::optional<std::size_t> most) {
    return !most || traffic.total() <= *most;
}

std::string row(const char* space, const Traffic& traffic, std::optional<std::size_t> most) {
    return fmt::format("    {:<7}{:>8}{:>8}{:>8}{:>8}{:>8}{}\n", space, traffic.reads,
                       traffic.writes, traffic.atomics, traffic.total(),
                       most ? std::to_string(*most) : "none",
                       is_within(traffic, most) ? "" : "  too many");
}

}  // namespace

InstructionCounts::InstructionCounts() : original_{std::cout.rdbuf(this)} {}

InstructionCounts::~InstructionCounts() {
    std::cout.rdbuf(original_);
}

std::streamsize InstructionCounts::xsputn(const char* letters, std::streamsize count) {
    const std::string_view piece{letters, static_cast<std::size_t>(count)};
    if (collected_.empty() && !piece.starts_with("Instructions executed for kernel")) {
        return original_->sputn(letters, count);
    }
    collected_ += piece;
    return count;
}

InstructionCounts::int_type InstructionCounts::overflow(int_type letter) {
    const char text = traits_type::to_char_type(letter);
    xsputn(&text, 1);
    return traits_type::not_eof(letter);
}

Accesses count_accesses(const std::string& text) {
    if (text.empty()) {
        throw std::runtime_error{"it gave no instruction counts."};
    }
    Accesses accesses;
    for (const std::string& line : lines_of(text)) {
        const std::size_t dash = line.find(" - ");
        if (dash == std::string::npos) {
            continue;
        }
        std::string digits = line.substr(0, dash);  // The locale may group them: 1,024.
        std::erase_if(digits, [](char letter) { return letter < '0' || letter > '9'; });
        add(accesses.global, "global", '1', line.substr(dash + 3), std::stoull(digits));
        add(accesses.local, "local", '3', line.substr(dash + 3), std::stoull(digits));
    }
    return accesses;
}

bool meets(const Accesses& accesses, const Target& target) {
    return is_within(accesses.global, target.global) && is_within(accesses.local, target.local);
}

std::string tabulate_accesses(const Accesses& accesses, const Target& target) {
    return "    memory    reads  writes atomics   total  target\n" +
           row("global", accesses.global, target.global) +
           row("local", accesses.local, target.local);
}

}  // namespace exercises
