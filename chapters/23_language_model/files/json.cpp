#include "json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "model_file.hpp"

namespace language_model {
namespace {

/// SmolLM2's largest JSON file has 2 MB. Parsed JSON takes many times the memory of its text.
constexpr std::uint64_t max_file_bytes = 8 << 20;

const nlohmann::json missing;

/// A value as a message shows it.
std::string shown(const nlohmann::json& value) {
    if (&value == &missing) {
        return "missing";
    }
    if (value.is_structured()) {
        return value.is_array() ? fmt::format("a list of {}", value.size()) : "an object";
    }
    const std::string text = value.dump();
    return text.size() <= 100 ? text : "a long text";
}

}  // namespace

struct Json::Document {
    std::filesystem::path path;
    nlohmann::json root;
};

Json::Json(std::shared_ptr<const Document> document, const nlohmann::json* value, std::string name)
    : document_{std::move(document)}, value_{value}, name_{std::move(name)} {}

Json Json::load(const std::filesystem::path& folder, std::string_view name) {
    ModelFile file{folder, name};
    if (file.size() > max_file_bytes) {
        refuse_file(file.path(), fmt::format("it has {} bytes, and the limit for a JSON file is {}",
                                             file.size(), max_file_bytes));
    }
    return parse(file.path(), file.read(0, file.size()));
}

Json Json::parse(const std::filesystem::path& path, std::string_view text) {
    const auto document = std::make_shared<Document>();
    document->path = path;
    try {
        document->root = nlohmann::json::parse(text.begin(), text.end());
    } catch (const nlohmann::json::parse_error& error) {
        if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
            refuse_file(path, "it is saved as UTF-16, and JSON must be UTF-8");
        }
        refuse_file(path, error.byte > text.size()
                              ? fmt::format("its JSON is cut off after {} bytes", text.size())
                              : fmt::format("its JSON is not valid at byte {}", error.byte));
    } catch (const nlohmann::json::out_of_range&) {
        refuse_file(path, "its JSON holds a number that is too large");
    }
    if (!document->root.is_object()) {
        refuse_file(path, fmt::format("its JSON is {}, not an object", shown(document->root)));
    }
    return {document, &document->root, ""};
}

Json Json::operator[](std::string_view key) const {
    if (!is_null() && !value_->is_object()) {
        refuse("it must be an object");
    }
    const auto found = value_->find(std::string{key});
    return {document_, found == value_->end() ? &missing : &*found,
            fmt::format("{}{}{}", name_, name_.empty() ? "" : ".", key)};
}

std::vector<std::pair<std::string, Json>> Json::members() const {
    if (!value_->is_object()) {
        refuse("it must be an object");
    }
    std::vector<std::pair<std::string, Json>> members;
    for (auto member = value_->begin(); member != value_->end(); ++member) {
        members.emplace_back(member.key(), (*this)[member.key()]);
    }
    return members;
}

std::vector<Json> Json::items() const {
    if (!is_list()) {
        refuse("it must be a list");
    }
    std::vector<Json> items;
    for (const nlohmann::json& item : *value_) {
        items.push_back({document_, &item, fmt::format("{}[{}]", name_, items.size())});
    }
    return items;
}

std::string Json::text() const {
    if (!value_->is_string()) {
        refuse("it must be a text in quotes");
    }
    return value_->get<std::string>();
}

double Json::positive_number() const {
    // These bounds keep it positive and finite as a float too.
    if (!value_->is_number() || value_->get<double>() < 1e-30 || value_->get<double>() > 1e30) {
        refuse("it must be a number from 1e-30 to 1e30");
    }
    return value_->get<double>();
}

std::uint64_t Json::whole_number(std::uint64_t least, std::uint64_t most) const {
    if (!value_->is_number_unsigned() || value_->get<std::uint64_t>() < least ||
        value_->get<std::uint64_t>() > most) {
        refuse(fmt::format("it must be a whole number from {} to {}", least, most));
    }
    return value_->get<std::uint64_t>();
}

bool Json::is_null() const {
    return value_->is_null();
}

bool Json::is_list() const {
    return value_->is_array();
}

bool Json::is(std::string_view json) const {
    return shown(*value_) == json;
}

void Json::require(std::string_view json) const {
    if (!is(json)) {
        refuse(fmt::format("this program reads only models like SmolLM2, where it is {}", json));
    }
}

void Json::require_if_present(std::string_view json) const {
    if (!is_null()) {
        require(json);
    }
}

void Json::refuse(std::string_view reason) const {
    refuse_file(document_->path,
                fmt::format("'{:.200}' is {}, but {}", name_, shown(*value_), reason));
}

}  // namespace language_model
