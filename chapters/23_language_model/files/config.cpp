// config.json: the model's sizes, and the choices that its architecture makes.
#include <fmt/format.h>
#include <steps/error.hpp>

#include "json.hpp"
#include "load.hpp"
#include "model_file.hpp"

namespace language_model {
namespace {

std::size_t size_in(const Json& value) {
    return value.whole_number(1, 1 << 20);
}

/// With any other value, the kernels would run and give wrong logits.
void require_our_architecture(const Json& json) {
    json["model_type"].require(R"("llama")");
    json["tie_word_embeddings"].require("true");
    json["hidden_act"].require_if_present(R"("silu")");
    json["attention_bias"].require_if_present("false");
    json["mlp_bias"].require_if_present("false");
    json["rope_interleaved"].require_if_present("false");
    json["rope_scaling"].require_if_present("null");
    json["rope_parameters"]["rope_type"].require_if_present(R"("default")");
    json["rope_parameters"]["type"].require_if_present(R"("default")");
    json["quantization_config"].require_if_present("null");
}

/// Release 5 of transformers saves it inside rope_parameters, and earlier releases at the top.
double rope_theta(const Json& json) {
    const Json outer = json["rope_theta"];
    const Json inner = json["rope_parameters"]["rope_theta"];
    if (inner.is_null()) {
        return outer.positive_number();
    }
    if (!outer.is_null() && outer.positive_number() != inner.positive_number()) {
        outer.refuse(fmt::format("'rope_parameters.rope_theta' is {}", inner.positive_number()));
    }
    return inner.positive_number();
}

}  // namespace

ModelFolder open_model(const std::filesystem::path& path) {
    const Json json = Json::load(path, "config.json");
    require_our_architecture(json);

    Config config;
    config.layers = size_in(json["num_hidden_layers"]);
    config.width = size_in(json["hidden_size"]);
    config.feed_forward_width = size_in(json["intermediate_size"]);
    config.heads = size_in(json["num_attention_heads"]);
    const Json key_value_heads = json["num_key_value_heads"];
    config.key_value_heads = key_value_heads.is_null() ? config.heads : size_in(key_value_heads);
    const Json head_size = json["head_dim"];
    config.head_size = head_size.is_null() ? config.width / config.heads : size_in(head_size);
    config.vocabulary = size_in(json["vocab_size"]);
    config.context = size_in(json["max_position_embeddings"]);
    config.norm_epsilon = static_cast<float>(json["rms_norm_eps"].positive_number());
    config.rope_theta = static_cast<float>(rope_theta(json));

    try {
        check_config(config);
    } catch (const steps::InputError& error) {
        refuse_file(path / "config.json", error.what());
    }
    return {path, config, std::make_shared<Json>(json["eos_token_id"])};
}

}  // namespace language_model
