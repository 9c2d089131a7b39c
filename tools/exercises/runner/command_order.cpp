#include "runner/command_order.hpp"

#include <algorithm>

namespace exercises {

std::size_t CommandOrder::add(const Command& command) {
    cl_command_queue_properties properties = 0;
    clGetCommandQueueInfo(command.queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties,
                          nullptr);
    Queue& queue = queues_[command.queue];
    const bool waits_for_all = command.kind != Command::Kind::work && command.waits == 0;
    Commands after = waits_for_all ? queue.open : Commands{queue.gate};
    for (cl_uint i = 0; i < command.waits; ++i) {
        const Commands more = commands_of(command.wait_list[i]);
        after.insert(after.end(), more.begin(), more.end());
    }
    for (const std::size_t earlier : after) {
        if (!is_done(earlier) && nodes_[earlier].queue != command.queue) {
            Queue& other = queues_[nodes_[earlier].queue];
            other.awaited = std::max(other.awaited, earlier);
        }
    }
    const std::size_t number = nodes_.size();
    nodes_.push_back({after, command.queue});

    const bool in_order = (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
    if (in_order || waits_for_all) {
        queue.open.clear();
    }
    queue.open.push_back(number);
    if (in_order || command.kind == Command::Kind::barrier) {
        queue.gate = number;
    }
    if (command.event != nullptr) {
        events_[*command.event] = number;
    }
    if (command.blocking) {
        mark_done({number});
    }
    return number;
}

void CommandOrder::finished(cl_command_queue queue) {
    mark_done(queues_[queue].open);
}

void CommandOrder::waited(cl_event event) {
    mark_done(commands_of(event));
}

bool CommandOrder::is_pending(cl_event event) const {
    return events_.contains(event) && !is_done(events_.at(event));
}

bool CommandOrder::lacks_flush() const {
    return std::any_of(queues_.begin(), queues_.end(), [&](const auto& entry) {
        return entry.second.awaited > entry.second.flushed && !is_done(entry.second.awaited);
    });
}

/// An event from a call that the spy does not see may come after anything.
CommandOrder::Commands CommandOrder::commands_of(cl_event event) const {
    if (events_.contains(event)) {
        return {events_.at(event)};
    }
    Commands all;
    for (const auto& [handle, queue] : queues_) {
        all.insert(all.end(), queue.open.begin(), queue.open.end());
    }
    return all;
}

void CommandOrder::mark_done(Commands commands) {
    while (!commands.empty()) {
        Node& node = nodes_[commands.back()];
        commands.pop_back();
        if (!node.done) {
            node.done = true;
            commands.insert(commands.end(), node.after.begin(), node.after.end());
        }
    }
}

}  // namespace exercises
