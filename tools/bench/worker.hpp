// A peer that runs in a process of its own: a Python script, or a library that would clash with
// the other peers' libraries. README.md lists the lines that such a worker must answer.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

#include <steps/error.hpp>
#include <steps/sizes.hpp>
#include <steps/system.hpp>

#include "trial.hpp"

namespace bench {

struct Worker {
    std::string title;  ///< The peer's name in the notes.
    std::string row;    ///< The worker may add the settings that it chose to this name.
    std::vector<std::string> command;
};

/// What a worker has to compute.
struct Job {
    std::string words;  ///< Its name and its sizes, with spaces between them.

    /// Puts the inputs in a folder, with write_array().
    std::function<void(const std::filesystem::path&)> write_inputs;
    std::function<steps::Check(const std::vector<float>&)> check;
};

/// Starts the worker with a thread for each core, and enters it in the trial. If it cannot run on
/// this device, or is not installed, notes that instead.
void add_worker(Trial& trial, const Worker& worker, const Job& job);

/// The same for the row `pytorch`. The job's name is that of a script in the folder pytorch/.
void add_pytorch(Trial& trial, const Job& job);

/// Adds the bytes of `values` to the end of a file.
template <class T>
void write_array(const std::filesystem::path& path, const std::vector<T>& values) {
    std::ofstream file{path, std::ios::binary | std::ios::app};
    file.write(reinterpret_cast<const char*>(values.data()),
               static_cast<std::streamsize>(steps::size_in_bytes(values)));
    if (!file.flush()) {
        throw steps::EnvironmentError{"cannot write " + steps::to_text(path)};
    }
}

/// All the values in a file. None if there is no such file.
template <class T>
std::vector<T> read_array(const std::filesystem::path& path) {
    std::ifstream file{path, std::ios::binary};
    std::vector<T> values(file ? std::filesystem::file_size(path) / sizeof(T) : 0);
    file.read(reinterpret_cast<char*>(values.data()),
              static_cast<std::streamsize>(steps::size_in_bytes(values)));
    return values;
}

}  // namespace bench
