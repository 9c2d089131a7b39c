#include "variants.hpp"

#include <cstdint>

#include <steps/error.hpp>

#include "stages.hpp"
#include "tuned/transformer.hpp"

namespace language_model {

const std::vector<Variant>& variants() {
    static const std::vector<Variant> all{
        {"plain", Bits::sixteen, false, 1e-4},    {"8-bit", Bits::eight, false, 1e-4},
        {"fused", Bits::eight, false, 1e-4},      {"tuned", Bits::sixteen, true, 1e-2},
        {"tuned-8-bit", Bits::eight, true, 1e-2},
    };
    return all;
}

const Variant& find_variant(std::string_view name) {
    for (const Variant& variant : variants()) {
        if (variant.name == name) {
            return variant;
        }
    }
    throw steps::InputError{"no variant is called " + std::string{name}};
}

std::unique_ptr<Transformer> make_transformer(std::string_view name, const steps::Lab& lab,
                                              const Model& model, std::size_t capacity) {
    const Variant& variant = find_variant(name);
    if (variant.is_tuned) {
        return tuned::make_transformer(lab, model, variant.bits, capacity);
    }
    const Version unfused = variant.bits == Bits::sixteen ? Version::plain : Version::eight_bit;
    return std::make_unique<Stages>(lab, model, name == "fused" ? Version::fused : unfused,
                                    capacity);
}

std::size_t weight_bytes(const Config& config, Bits bits) {
    const std::size_t weights = config.matrix_weights();
    return bits == Bits::sixteen ? weights * sizeof(Bfloat16)
                                 : weights + weights / block_size * sizeof(Bfloat16);
}

void require_room(const cl::Device& device, const Config& config, std::size_t capacity) {
    const auto matrix = [&](std::size_t rows) -> std::uint64_t {
        return steps::element_count(rows, config.width) * sizeof(Bfloat16);
    };
    const std::uint64_t cache = steps::element_count(capacity, config.key_width()) * sizeof(float);
    std::vector<std::uint64_t> bytes{matrix(config.vocabulary)};
    for (std::size_t layer = 0; layer < config.layers; ++layer) {
        bytes.insert(bytes.end(),
                     {matrix(config.query_width() + 2 * config.key_width()),
                      matrix(config.query_width()), matrix(2 * config.feed_forward_width),
                      matrix(config.feed_forward_width), cache, cache});
    }
    steps::require_room(device, bytes);
}

}  // namespace language_model
