"""The language model in bfloat16, as the library `transformers` runs it. A GPU runs it compiled."""

import json
from pathlib import Path

import torch
from job import Job, read_array
from transformers import AutoModelForCausalLM, GenerationConfig, LlamaConfig, PreTrainedModel

# In the order of the file `weights`, where the embeddings and the final norm come first.
LAYER_PARTS = (
    "input_layernorm",
    "self_attn.q_proj",
    "self_attn.k_proj",
    "self_attn.v_proj",
    "self_attn.o_proj",
    "post_attention_layernorm",
    "mlp.gate_proj",
    "mlp.up_proj",
    "mlp.down_proj",
)


def load(folder: Path, device: torch.device) -> PreTrainedModel:
    config = LlamaConfig(**json.loads((folder / "config.json").read_text()))
    model = AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).to(device).eval()
    names = ["embed_tokens", "norm"]
    names += [f"layers.{i}.{part}" for i in range(config.num_hidden_layers) for part in LAYER_PARTS]
    parameters = [model.get_parameter(f"model.{name}.weight") for name in names]
    weights = read_array(folder / "weights", torch.bfloat16, device)
    pieces = weights.split([parameter.numel() for parameter in parameters])
    for parameter, piece in zip(parameters, pieces, strict=True):
        parameter.copy_(piece.view_as(parameter))
    return model


def writing(model: PreTrainedModel, first: torch.Tensor, count: int) -> Job:
    """With a static cache on a GPU, generate() compiles the step, and replays it as a graph."""
    model.generation_config = GenerationConfig(  # It has no end token, so it never stops early.
        max_new_tokens=count,
        do_sample=False,
        cache_implementation="static",
        output_logits=True,
        return_dict_in_generate=True,
    )

    def job() -> list[torch.Tensor]:
        written = model.generate(first)
        return [written.logits[-1], written.sequences[0, 1:]]

    return job


def reading(model: PreTrainedModel, prompt: torch.Tensor) -> Job:
    def last_logits(tokens: torch.Tensor) -> torch.Tensor:
        return model(tokens, use_cache=False, logits_to_keep=1).logits

    forward = torch.compile(last_logits, mode="reduce-overhead") if prompt.is_cuda else last_logits

    def job() -> list[torch.Tensor]:
        logits = forward(prompt)
        return [logits, logits.argmax().cpu()]  # It waits for the chosen token, as we do.

    return job


def prepare(folder: Path, device: torch.device, task: str, count: str) -> Job:
    model = load(folder, device)
    prompt = read_array(folder / "prompt", torch.int32, device).long().unsqueeze(0)
    job = writing(model, prompt, int(count)) if task == "write" else reading(model, prompt)
    if device.type == "cuda":
        for _ in range(3):  # The first run compiles, and the next ones record the graph.
            job()
    return job
