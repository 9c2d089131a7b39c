// A value in a JSON file. It knows its own name, so that each refusal can say where the problem is.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace language_model {

/// A function that asks for the wrong type throws steps::InputError.
class Json {
public:
    /// The object that a whole file holds.
    static Json load(const std::filesystem::path& folder, std::string_view name);

    /// The object in `text`, which is a part of the file `path`.
    static Json parse(const std::filesystem::path& path, std::string_view text);

    /// A member of this object. A member that is missing is null, and so are its own members.
    Json operator[](std::string_view key) const;

    std::vector<std::pair<std::string, Json>> members() const;
    std::vector<Json> items() const;
    std::string text() const;
    double positive_number() const;
    std::uint64_t whole_number(std::uint64_t least, std::uint64_t most) const;

    bool is_null() const;
    bool is_list() const;

    /// True if the value is written as `json`, such as `true` or `"llama"` with its quotes.
    bool is(std::string_view json) const;

    /// Refuses the file unless is(json).
    void require(std::string_view json) const;

    /// The same, but the value may also be null or missing.
    void require_if_present(std::string_view json) const;

    /// Throws steps::InputError: the file, this value's name and the value, then "but `reason`".
    [[noreturn]] void refuse(std::string_view reason) const;

private:
    struct Document;
    Json(std::shared_ptr<const Document> document, const nlohmann::json* value, std::string name);

    std::shared_ptr<const Document> document_;
    const nlohmann::json* value_;
    std::string name_;
};

}  // namespace language_model
