// The driver's requests to the simulator's service. service/gpu.ts answers them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "simulator/driver/object.hpp"

namespace driver {

/// The fields of a reply, to be taken in order.
class Reply {
public:
    explicit Reply(std::vector<std::string> fields) : fields_{std::move(fields)} {}

    bool has_more() const { return next_ < fields_.size(); }
    std::string text() { return std::move(fields_.at(next_++)); }
    std::size_t number() { return std::stoull(text()); }
    cl_uint code() { return static_cast<cl_uint>(number()); }

private:
    std::vector<std::string> fields_;
    std::size_t next_ = 0;
};

/// Fails with `code` if the service refuses. Ends the program if the service has gone.
Reply ask(const std::vector<std::string_view>& request, cl_int code = CL_OUT_OF_RESOURCES);

/// Fails with `code`, and records that the simulated GPU lacks `what`.
[[noreturn]] void lack(const std::string& what, cl_int code);

/// Records a mistake of the host, unless there has been one of that kind.
void report_fault(std::string_view kind, const std::string& paragraph);

struct PixelFormat {
    cl_image_format format;
    std::size_t bytes;
};

/// What the engine and its compiler can do.
struct Engine {
    Engine();

    std::size_t largest_group;
    std::size_t sub_group_size;
    cl_uint device_events;
    std::size_t constant_bytes;
    std::size_t printed_bytes;
    std::string extensions;  ///< With a space between names.
    std::string features;
    std::vector<PixelFormat> formats;
};

inline const Engine& engine() {
    return lasting<Engine>();
}

}  // namespace driver
