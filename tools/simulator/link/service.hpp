// Starting the simulator's service, and running a program on the simulated GPU.
#pragma once

#include <string>
#include <vector>

#include "simulator/link/connection.hpp"
#include "support/files.hpp"

namespace simulator {

/// Throws steps::Unsupported, with what to install, unless this machine can run `script`.
void require_engine(const std::string& script);

/// Likewise, unless this build's programs can load the simulated GPU's driver.
void require_driver();

/// A Node process that runs a script from steps_add_service, for as long as this object lives.
/// Ctrl-C does not reach it. It has our current folder and our standard error.
class Service {
public:
    /// Returns at once. The first request waits until the service is ready.
    explicit Service(const std::string& script);
    ~Service();
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;

    std::string socket() const { return (folder_.path() / "socket").string(); }
    Connection connect() const { return Connection{socket()}; }

    /// `command`, changed so that the simulated GPU is the only device that it finds.
    std::vector<std::string> on_simulated_gpu(const std::vector<std::string>& command) const;

private:
    tools::ScratchDir folder_;
    int process_ = 0;
};

}  // namespace simulator
