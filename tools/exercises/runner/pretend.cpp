#include "runner/pretend.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runner/driver.hpp"

namespace exercises {
namespace {

PretendMachine* machine = nullptr;

// A pretend handle is the address of what it stands for.
PretendPlatform* find_platform(cl_platform_id id) {
    for (PretendPlatform& platform : machine->platforms) {
        if (static_cast<void*>(&platform) == id) {
            return &platform;
        }
    }
    return nullptr;
}

struct Found {
    const PretendPlatform* platform = nullptr;
    const PretendDevice* device = nullptr;
};

Found find_device(const std::vector<PretendPlatform>& platforms, cl_device_id id) {
    for (const PretendPlatform& platform : platforms) {
        for (const PretendDevice& device : platform) {
            if (static_cast<const void*>(&device) == id) {
                return {&platform, &device};
            }
        }
    }
    return {};
}

bool is_pretend(cl_device_id id) {
    return machine != nullptr && find_device(machine->platforms, id).device != nullptr;
}

/// How clGetPlatformIDs and clGetDeviceIDs answer.
template <class Id>
cl_int give_list(const std::vector<Id>& ids, cl_uint room, Id* list, cl_uint* count) {
    if ((list != nullptr && room == 0) || (list == nullptr && count == nullptr)) {
        return CL_INVALID_VALUE;
    }
    if (list != nullptr) {
        std::copy_n(ids.begin(), std::min<std::size_t>(room, ids.size()), list);
    }
    if (count != nullptr) {
        *count = static_cast<cl_uint>(ids.size());
    }
    return CL_SUCCESS;
}

/// How the calls that end in Info answer.
cl_int give_fact(const Bytes& fact, std::size_t room, void* value, std::size_t* bytes) {
    if (value != nullptr && room < fact.size()) {
        return CL_INVALID_VALUE;
    }
    if (value != nullptr) {
        std::memcpy(value, fact.data(), fact.size());
    }
    if (bytes != nullptr) {
        *bytes = fact.size();
    }
    return CL_SUCCESS;
}

/// Empty for what is not made up.
Bytes fact_of(Found found, cl_device_info what) {
    const PretendDevice& device = *found.device;
    const auto text = [](const std::string& words) {
        return Bytes{words.c_str(), words.c_str() + words.size() + 1};
    };
    switch (what) {
        case CL_DEVICE_NAME:
            return text(device.name);
        case CL_DRIVER_VERSION:
            return text(device.driver_version);
        case CL_DEVICE_TYPE:
            return to_bytes<cl_device_type>({device.type});
        case CL_DEVICE_MAX_COMPUTE_UNITS:
            return to_bytes<cl_uint>({device.compute_units});
        case CL_DEVICE_PLATFORM:
            return to_bytes<const void*>({found.platform});
        default:
            return {};
    }
}

}  // namespace

PretendMachine::PretendMachine(std::vector<PretendPlatform> made_up, const cl::Device& real)
    : platforms{std::move(made_up)}, real_device{real()} {
    clGetDeviceInfo(real_device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &real_platform,
                    nullptr);
    machine = this;
}

PretendMachine::~PretendMachine() {
    machine = nullptr;
}

std::string PretendMachine::name_of(cl_device_id device) const {
    const PretendDevice* found = find_device(platforms, device).device;
    return found != nullptr ? found->name : "no device";
}

bool PretendMachine::refuses_context(cl_int* status) {
    if (machine == nullptr || !Spy::current()) {
        return false;
    }
    Spy::current()->note_mistake(
        "It creates a context. A pretend device only answers queries, which is all that this task "
        "needs.");
    if (status != nullptr) {
        *status = CL_DEVICE_NOT_AVAILABLE;
    }
    return true;
}

std::string PretendMachine::label() const {
    std::vector<std::string> lists;
    for (const PretendPlatform& platform : platforms) {
        std::vector<std::string> names;
        for (const PretendDevice& device : platform) {
            names.push_back(device.name);
        }
        lists.push_back(fmt::format("[{}]", fmt::join(names, ", ")));
    }
    return fmt::format("the pretend platforms {}", fmt::join(lists, " "));
}

}  // namespace exercises

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

using namespace exercises;

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* list, cl_uint* count) {
    if (machine == nullptr) {
        return call_driver(clGetPlatformIDs, __func__, room, list, count);
    }
    std::vector<cl_platform_id> ids;
    ids.reserve(machine->platforms.size());
    for (PretendPlatform& platform : machine->platforms) {
        ids.push_back(reinterpret_cast<cl_platform_id>(&platform));
    }
    return give_list(ids, room, list, count);
}

cl_int clGetPlatformInfo(cl_platform_id id, cl_platform_info what, size_t room, void* value,
                         size_t* bytes) {
    cl_platform_id real = machine != nullptr ? machine->real_platform : id;
    return call_driver(clGetPlatformInfo, __func__, real, what, room, value, bytes);
}

cl_int clGetDeviceIDs(cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id* list,
                      cl_uint* count) {
    if (machine == nullptr) {
        return call_driver(clGetDeviceIDs, __func__, id, type, room, list, count);
    }
    PretendPlatform* platform = find_platform(id);
    if (platform == nullptr) {
        return CL_INVALID_PLATFORM;
    }
    std::vector<cl_device_id> ids;
    for (PretendDevice& device : *platform) {
        if ((device.type & type) != 0 || (type == CL_DEVICE_TYPE_DEFAULT && ids.empty())) {
            ids.push_back(reinterpret_cast<cl_device_id>(&device));
        }
    }
    return ids.empty() ? CL_DEVICE_NOT_FOUND : give_list(ids, room, list, count);
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info what, size_t room, void* value,
                       size_t* bytes) {
    if (machine == nullptr) {
        return call_driver(clGetDeviceInfo, __func__, id, what, room, value, bytes);
    }
    if (!is_pretend(id)) {
        return CL_INVALID_DEVICE;
    }
    const Bytes fact = fact_of(find_device(machine->platforms, id), what);
    return fact.empty() ? call_driver(clGetDeviceInfo, __func__, machine->real_device, what, room,
                                      value, bytes)
                        : give_fact(fact, room, value, bytes);
}

// The C++ bindings count references to a device.
cl_int clRetainDevice(cl_device_id id) {
    return is_pretend(id) ? CL_SUCCESS : call_driver(clRetainDevice, __func__, id);
}

cl_int clReleaseDevice(cl_device_id id) {
    return is_pretend(id) ? CL_SUCCESS : call_driver(clReleaseDevice, __func__, id);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
