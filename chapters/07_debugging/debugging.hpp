#pragma once

#include <span>

#include "lab.hpp"

namespace debugging {

/// How a bug gives itself away.
enum class Shows {
    always,               ///< Its result is wrong on every device.
    in_guard_zone,        ///< Beyond the result; on Oclgrind, in a report.
    sometimes,            ///< Its result may be right. Only Oclgrind is sure to notice.
    unsafe_off_oclgrind,  ///< It can hang or crash a real device, so only Oclgrind runs it.
};

/// One mistake, and the function that runs it broken or fixed.
struct Bug {
    const char* name;
    const char* description;
    Shows shows;
    steps::Check (*run)(Lab&, Code);
};

/// Every bug, in the lesson's order.
std::span<const Bug> bugs();

/// Runs the broken code and prints what it shows. A bug that must show, and does not, fails.
void show_broken(Lab& lab, const Bug& bug, steps::Verdict& verdict);

}  // namespace debugging
