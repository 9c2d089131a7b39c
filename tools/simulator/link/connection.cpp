#include "simulator/link/connection.hpp"

#include <cerrno>
#include <cstdint>
#include <cstring>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace simulator {
namespace {

[[noreturn]] void fail(const std::string& what, int error) {
    throw Refused{"broken", what + ": " + std::strerror(error)};
}

/// Makes a socket, and binds or connects it to `path`.
int open_socket(const std::string& path, decltype(connect)* attach) {
    // An address holds about 100 bytes, and the folder for temporary files may need more.
    sockaddr_un address{};
    const std::size_t slash = path.rfind('/');
    const int folder = open(path.substr(0, slash).c_str(), O_RDONLY | O_CLOEXEC);
    const std::string name = path.size() < sizeof address.sun_path
                                 ? path
                                 : "/dev/fd/" + std::to_string(folder) + path.substr(slash);
    address.sun_family = AF_UNIX;
    name.copy(address.sun_path, sizeof address.sun_path - 1);

    const int made = socket(AF_UNIX, SOCK_STREAM, 0);
    const bool attached = made >= 0 && fcntl(made, F_SETFD, FD_CLOEXEC) == 0 &&
                          attach(made, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
    const int error = errno;
    close(folder);
    if (!attached) {
        close(made);
        fail("cannot open the simulator's socket " + path, error);
    }
    return made;
}

void send_all(int socket, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            fail("the simulator has ended", errno);
        }
        bytes.remove_prefix(sent < 0 ? 0 : sent);
    }
}

void send_message(int socket, const std::vector<std::string_view>& fields) {
    std::vector<std::uint32_t> head{static_cast<std::uint32_t>(fields.size())};
    for (const std::string_view field : fields) {
        head.push_back(static_cast<std::uint32_t>(field.size()));
    }
    send_all(socket, {reinterpret_cast<const char*>(head.data()), head.size() * sizeof head[0]});
    for (const std::string_view field : fields) {
        send_all(socket, field);
    }
}

void receive_all(int socket, void* target, std::size_t size) {
    for (std::size_t filled = 0; filled < size;) {
        const ssize_t got = recv(socket, static_cast<char*>(target) + filled, size - filled, 0);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            fail("the simulator has ended", got == 0 ? ECONNRESET : errno);
        }
        filled += got < 0 ? 0 : got;
    }
}

std::vector<std::string> receive_message(int socket) {
    std::uint32_t count = 0;
    receive_all(socket, &count, sizeof count);
    std::vector<std::uint32_t> lengths(count);
    receive_all(socket, lengths.data(), count * sizeof count);
    std::vector<std::string> fields;
    for (const std::uint32_t length : lengths) {
        receive_all(socket, fields.emplace_back(length, '\0').data(), length);
    }
    return fields;
}

}  // namespace

Connection::Connection(const std::string& path) : socket_{open_socket(path, connect)} {
    send_message(socket_, {std::to_string(getpid())});
}

Connection::~Connection() {
    close(socket_);
}

std::vector<std::string> Connection::ask(const std::vector<std::string_view>& request,
                                         const std::function<void()>& while_waiting) const {
    send_message(socket_, request);
    pollfd wanted{.fd = socket_, .events = POLLIN};
    while (while_waiting && poll(&wanted, 1, 20) <= 0) {
        while_waiting();
    }
    std::vector<std::string> reply = receive_message(socket_);
    if (reply.at(0) != "ok") {
        throw Refused{reply.at(0), reply.at(1)};
    }
    reply.erase(reply.begin());
    return reply;
}

int listen_at(const std::string& path) {
    const int made = open_socket(path, bind);
    listen(made, SOMAXCONN);
    return made;
}

}  // namespace simulator
