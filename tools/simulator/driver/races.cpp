#include "simulator/driver/races.hpp"

#include <utility>

#include "simulator/driver/service.hpp"

namespace driver {
namespace {

/// For each buffer. A race with an older command is missed, so that memory stays bounded.
constexpr std::size_t most_records = 1024;

struct HostPast : Ranges {};

std::string describe(std::uint64_t id, const std::string& command, const Use& use,
                     std::uint64_t byte) {
    return "    " + command + " (command " + std::to_string(id % ids_for_each_queue + 1) +
           " of queue " + std::to_string(id / ids_for_each_queue) + ") " +
           (use.written.contains(byte) ? "writes" : "reads") + " them" +
           (use.parameter.empty() ? "" : " as `" + use.parameter + "`") + ".\n";
}

}  // namespace

Ranges& host_past() {
    return lasting<HostPast>();
}

void History::check(const Record& earlier, const Record& later, const std::string& buffer) {
    Ranges both = earlier.use.written & later.use.read;
    both |= earlier.use.written & later.use.written;
    both |= earlier.use.read & later.use.written;
    if (both.empty()) {
        return;
    }
    const std::uint64_t first = both.edges()[0];
    const bool one_queue = earlier.id / ids_for_each_queue == later.id / ids_for_each_queue;
    report_fault(
        one_queue ? "race in a queue" : "race between queues",
        "Race between commands: two commands use bytes " + std::to_string(first) + " to " +
            std::to_string(both.edges()[1] - 1) + " of " + buffer + " in no fixed order.\n" +
            describe(earlier.id, earlier.command, earlier.use, first) +
            describe(later.id, later.command, later.use, first) +
            (one_queue ? "The queue is out of order" : "They are in different queues") +
            ", and no event orders the two. Put the event of the first in the wait list of the "
            "second, or wait for it on the host.");
}

void History::add(const Stamp& command, Use use, const std::string& buffer) {
    Record added{command.id, command.name, std::move(use)};
    for (Record& record : records_) {
        if (!command.past.contains(record.id)) {
            check(record, added, buffer);
            continue;
        }
        // What races with the earlier command in these bytes also races with the new one.
        record.use.written -= added.use.written;
        record.use.read -= added.use.written;
        record.use.read -= added.use.read;
    }
    records_.push_back(std::move(added));
    std::erase_if(records_, [](const Record& record) {
        return record.use.read.empty() && record.use.written.empty();
    });
    if (records_.size() > most_records) {
        records_.pop_front();
    }
    past_ |= command.past;
}

}  // namespace driver
