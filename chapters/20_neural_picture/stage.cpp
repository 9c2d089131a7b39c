#include "stage.hpp"

#include <string>

#include <steps/device.hpp>

namespace neural_picture {

Stage::Stage(const steps::Lab& lab, const steps::KernelFile& file, const char* name,
             std::size_t usual_group)
    : queue_{lab.queue},
      kernel_{lab.build({file}), name},
      group_{steps::group_size(kernel_, lab.device, usual_group)} {
    if (group_ < usual_group) {
        kernel_ = {lab.build({file}, "-D GROUP=" + std::to_string(group_)), name};
    }
}

}  // namespace neural_picture
