// Reporting races and unset values in Oclgrind's own form, so that one reader explains them all.
#pragma once

#include <atomic>

#include "inspect/plugin/launch.hpp"
#include "inspect/plugin/memory_watch.hpp"

namespace oclgrind {
class Context;
}

namespace inspect {

/// Each kind of fault is reported once for a launch, though every work-item may have it.
class Alarms {
public:
    Alarms(const oclgrind::Context& context, const Launch& launch)
        : context_{context}, launch_{launch} {}

    void race(Bytes bytes, const Rival& earlier, const Rival& later);

    /// The work-item that this thread is running has read `bytes`.
    void unset_value(Bytes bytes);

private:
    const oclgrind::Context& context_;
    const Launch& launch_;
    std::atomic<bool> met_local_race_ = false;
    std::atomic<bool> met_global_race_ = false;
    std::atomic<bool> met_unset_value_ = false;
};

}  // namespace inspect
