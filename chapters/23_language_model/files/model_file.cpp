#include "model_file.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/system.hpp>

namespace language_model {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view advice = "scripts/get-model downloads the right files";

/// Why `path` does not exist. People also name a file, or a folder near the right one.
[[noreturn]] void refuse_as_missing(const fs::path& folder, const fs::path& path) {
    std::error_code ignored;
    if (!fs::exists(folder, ignored)) {
        refuse_file(folder, fmt::format("there is no such folder; {}", advice));
    }
    if (!fs::is_directory(folder, ignored)) {
        refuse_file(folder,
                    "it is a file, but a model is a folder that holds config.json, "
                    "tokenizer.json and model.safetensors");
    }
    if (fs::is_symlink(path, ignored)) {
        refuse_file(path, "it is a link to a file that does not exist");
    }
    if (fs::is_directory(folder / "snapshots", ignored)) {
        refuse_file(path, "there is no such file; name one of the folders inside 'snapshots'");
    }
    if (fs::exists(fs::path{path} += ".index.json", ignored)) {
        refuse_file(path, "this model's weights are in several files, which is not supported");
    }
    refuse_file(path, fmt::format("there is no such file; {}", advice));
}

/// What the first bytes show a file to be, if it is a common wrong one. Otherwise empty.
std::string_view wrong_kind(std::string_view start) {
    if (start.starts_with("version https://git-lfs")) {
        return "a Git LFS pointer, which Git leaves in place of a large file";
    }
    if (start.starts_with("GGUF")) {
        return "a GGUF file, which is llama.cpp's format";
    }
    if (start.starts_with("PK\3\4")) {
        return "a ZIP archive, such as PyTorch's own format";
    }
    start.remove_prefix(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
    for (const std::string_view tag : {"<!DOCTYPE", "<!doctype", "<HTML", "<html", "<?xml"}) {
        if (start.starts_with(tag)) {
            return "a web page, such as a server's error message";
        }
    }
    return "";
}

}  // namespace

void refuse_file(const fs::path& path, std::string_view problem) {
    throw steps::InputError{fmt::format("cannot read '{}': {}", steps::to_text(path), problem)};
}

void refuse_as_cut_off(const fs::path& path, std::uint64_t size) {
    refuse_file(path, fmt::format("the file is cut off after {} bytes; {}", size, advice));
}

ModelFile::ModelFile(const fs::path& folder, std::string_view name) : path_{folder / name} {
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (status.type() == fs::file_type::not_found) {
        refuse_as_missing(folder, path_);
    }
    if (error) {
        refuse_file(path_, error.message());
    }
    if (!fs::is_regular_file(status)) {  // Opening a pipe could wait for ever.
        refuse_file(path_, "it is a folder, a device or a pipe, not a file");
    }
    file_.open(path_, std::ios::binary);
    if (!file_) {
        refuse_file(path_, std::generic_category().message(errno));
    }
    size_ = fs::file_size(path_);
    if (size_ == 0) {
        refuse_file(path_, fmt::format("the file is empty; {}", advice));
    }
    const std::string start = read(0, std::min<std::uint64_t>(size_, 64));
    if (const std::string_view kind = wrong_kind(start); !kind.empty()) {
        refuse_file(path_, fmt::format("it is {}; {}", kind, advice));
    }
}

void ModelFile::read(std::uint64_t offset, std::span<char> bytes) {
    file_.seekg(static_cast<std::streamoff>(offset));
    if (!file_.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
        refuse_as_cut_off(path_, size_);
    }
}

std::string ModelFile::read(std::uint64_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    read(offset, std::span{bytes});
    return bytes;
}

}  // namespace language_model
