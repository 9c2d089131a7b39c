// model.safetensors: 8 bytes that give the length of a header, the header in JSON, and then the
// bytes of every tensor. A tensor is an array with any number of dimensions.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "json.hpp"
#include "load.hpp"
#include "model_file.hpp"

namespace language_model {
namespace {

static_assert(std::endian::native == std::endian::little, "The file's numbers are little-endian.");

constexpr std::uint64_t length_bytes = 8;
constexpr std::uint64_t max_header_bytes = 1 << 20;  // SmolLM2's header has 30,000.
constexpr std::uint64_t max_offset = std::numeric_limits<std::int64_t>::max();

using Numbers = std::vector<std::uint64_t>;

Numbers whole_numbers(const Json& list) {
    Numbers numbers;
    for (const Json& item : list.items()) {
        numbers.push_back(item.whole_number(0, max_offset));
    }
    return numbers;
}

/// Where a tensor's bytes begin and end, counted from the end of the header.
std::pair<std::uint64_t, std::uint64_t> place_of(const Json& tensor) {
    const Numbers offsets = whole_numbers(tensor["data_offsets"]);
    if (offsets.size() != 2 || offsets[0] > offsets[1]) {
        tensor["data_offsets"].refuse("it must hold a beginning and then an end");
    }
    return {offsets[0], offsets[1]};
}

/// The position in the file at which the header ends.
std::uint64_t end_of_header(ModelFile& file) {
    const std::string start = file.read(0, length_bytes + 1);
    if (start.back() != '{') {
        refuse_file(file.path(), "it is not a safetensors file: it has no JSON header");
    }
    std::uint64_t length = 0;
    file.read(0, {reinterpret_cast<char*>(&length), sizeof length});
    if (length > max_header_bytes) {
        refuse_file(file.path(), fmt::format("its header has {} bytes, and the limit is {}", length,
                                             max_header_bytes));
    }
    return length_bytes + length;
}

bool is_finite(const std::vector<Bfloat16>& weights) {
    constexpr Bfloat16 exponent = 0x7F80;  // Infinity and NaN have all of these bits.
    Bfloat16 largest = 0;
    for (const Bfloat16 weight : weights) {
        largest = std::max(largest, static_cast<Bfloat16>(weight & exponent));
    }
    return largest != exponent;
}

class Tensors {
public:
    explicit Tensors(const std::filesystem::path& folder)
        : file_{folder, "model.safetensors"},
          data_start_{end_of_header(file_)},
          header_{Json::parse(file_.path(), file_.read(length_bytes, data_start_ - length_bytes))} {
        // The tensors must fill the rest of the file exactly. So a cut file is found before any
        // weight is read, and the weights cannot take more memory than the file has bytes.
        std::vector<std::pair<std::uint64_t, std::uint64_t>> places;
        for (const auto& [name, tensor] : header_.members()) {
            if (name != "__metadata__") {
                unread_.insert(name);
                places.push_back(place_of(tensor));
            }
        }
        std::ranges::sort(places);
        std::uint64_t filled = 0;
        for (const auto& [begin, end] : places) {
            if (begin != filled) {
                refuse("it is damaged: its tensors overlap, or have a gap between them");
            }
            filled = end;
        }
        if (data_start_ + filled > file_.size()) {
            refuse_as_cut_off(file_.path(), file_.size());
        }
        if (data_start_ + filled < file_.size()) {
            refuse("it is damaged: it goes on after its last tensor");
        }
    }

    std::vector<Bfloat16> vector(const std::string& name, std::size_t size) {
        return read(name, {size}, size);
    }

    Matrix matrix(const std::string& name, std::size_t rows, std::size_t cols) {
        return {rows, cols, read(name, {rows, cols}, std::uint64_t{rows} * cols)};
    }

    const std::set<std::string>& unread() const { return unread_; }

    [[noreturn]] void refuse(std::string_view problem) const { refuse_file(file_.path(), problem); }

private:
    std::vector<Bfloat16> read(const std::string& name, const Numbers& shape, std::uint64_t count) {
        if (unread_.erase(name) == 0) {
            refuse(fmt::format("it lacks the tensor '{}', which config.json asks for", name));
        }
        const Json tensor = header_[name];
        tensor["dtype"].require(R"("BF16")");
        if (const Numbers found = whole_numbers(tensor["shape"]); found != shape) {
            refuse(fmt::format("the tensor '{}' has the shape {}, but config.json asks for {}",
                               name, found, shape));
        }
        const auto [begin, end] = place_of(tensor);
        if (end - begin != count * sizeof(Bfloat16)) {
            refuse(fmt::format("it is damaged: the tensor '{}' has {} bytes for {} weights", name,
                               end - begin, count));
        }
        std::vector<Bfloat16> weights(count);
        file_.read(data_start_ + begin, {reinterpret_cast<char*>(weights.data()), end - begin});
        if (!is_finite(weights)) {
            refuse(fmt::format("it is damaged: the tensor '{}' holds infinity or NaN", name));
        }
        return weights;
    }

    ModelFile file_;
    std::uint64_t data_start_;
    Json header_;
    std::set<std::string> unread_;
};

// [begin layer]
Layer read_layer(Tensors& file, const Config& config, std::size_t number) {
    const auto name = [&](std::string_view part) {
        return fmt::format("model.layers.{}.{}.weight", number, part);
    };
    const std::size_t width = config.width;
    return {
        .attention_norm = file.vector(name("input_layernorm"), width),
        .query = file.matrix(name("self_attn.q_proj"), config.query_width(), width),
        .key = file.matrix(name("self_attn.k_proj"), config.key_width(), width),
        .value = file.matrix(name("self_attn.v_proj"), config.key_width(), width),
        .output = file.matrix(name("self_attn.o_proj"), width, config.query_width()),
        .feed_forward_norm = file.vector(name("post_attention_layernorm"), width),
        .gate = file.matrix(name("mlp.gate_proj"), config.feed_forward_width, width),
        .up = file.matrix(name("mlp.up_proj"), config.feed_forward_width, width),
        .down = file.matrix(name("mlp.down_proj"), width, config.feed_forward_width),
    };
}
// [end layer]

}  // namespace

Model load_model(const ModelFolder& folder) {
    const Config& config = folder.config;
    Tensors file{folder.path};

    Model model{.config = config};
    model.embeddings = file.matrix("model.embed_tokens.weight", config.vocabulary, config.width);
    for (std::size_t number = 0; number < config.layers; ++number) {
        model.layers.push_back(read_layer(file, config, number));
    }
    model.final_norm = file.vector("model.norm.weight", config.width);

    // Some programs save the embeddings a second time, as the matrix that gives the logits.
    const std::string head = "lm_head.weight";
    if (file.unread().contains(head) &&
        file.matrix(head, config.vocabulary, config.width).weights != model.embeddings.weights) {
        file.refuse("'lm_head.weight' differs from the embeddings, but config.json ties the two");
    }
    if (!file.unread().empty()) {
        file.refuse(fmt::format("it holds the tensor '{:.200}', which config.json does not ask for",
                                *file.unread().begin()));
    }
    return model;
}

}  // namespace language_model
