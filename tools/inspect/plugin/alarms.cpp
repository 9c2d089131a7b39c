#include "inspect/plugin/alarms.hpp"

#include <oclgrind/Context.h>
#include <oclgrind/Memory.h>

namespace inspect {

using Message = oclgrind::Context::Message;

void Alarms::race(Bytes bytes, const Rival& earlier, const Rival& later) {
    const bool is_local = bytes.is_in(oclgrind::AddrSpaceLocal);
    if ((is_local ? met_local_race_ : met_global_race_).exchange(true)) {
        return;
    }
    Message message{oclgrind::ERROR, &context_};
    message << (earlier.use == Use::load || later.use == Use::load ? "Read" : "Write")
            << "-write data race at " << (is_local ? "local" : "global") << " memory address 0x"
            << std::hex << bytes.address << std::dec << '\n'
            << Message::INDENT << "Kernel: " << Message::CURRENT_KERNEL << '\n';
    for (const Rival& rival : {earlier, later}) {
        if (const std::optional<Position> at = launch_.position_of(rival.item)) {
            message << "Entity: Global" << oclgrind::Size3{at->item[0], at->item[1], at->item[2]}
                    << " Group" << oclgrind::Size3{at->group[0], at->group[1], at->group[2]}
                    << '\n';
        }
        message << launch_.code().instruction(rival.operation) << '\n';
    }
    message.send();
}

void Alarms::unset_value(Bytes bytes) {
    if (!met_unset_value_.exchange(true)) {
        const std::string space = oclgrind::getAddressSpaceName(bytes.memory->getAddressSpace());
        context_.logError(("Uninitialized value read from " + space + " memory").c_str());
    }
}

}  // namespace inspect
