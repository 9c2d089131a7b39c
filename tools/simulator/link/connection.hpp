// A client's line to the simulator's service. service/wire.ts defines the messages.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace simulator {

/// The environment variable that names the service's socket.
constexpr const char* socket_variable = "STEPS_SIMULATOR";

/// A request that the service did not carry out.
struct Refused : std::runtime_error {
    Refused(std::string why, const std::string& message)
        : runtime_error{message}, reason{std::move(why)} {}

    /// "unsupported", "too-large" or "invalid". It is "broken" if the service itself has failed.
    std::string reason;
};

/// Only one thread at a time may use it.
class Connection {
public:
    /// Throws Refused if no service listens at `path`.
    explicit Connection(const std::string& path);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// Sends a verb and its fields, and returns the fields of the reply. Throws Refused.
    /// It calls `while_waiting` often. If that throws, the connection is of no further use.
    std::vector<std::string> ask(const std::vector<std::string_view>& request,
                                 const std::function<void()>& while_waiting = {}) const;

private:
    int socket_;
};

/// Makes a socket at `path` for the service to listen on, and returns its descriptor.
int listen_at(const std::string& path);

}  // namespace simulator
