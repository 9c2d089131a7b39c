"""Records what the library transformers computes with the real model, into references.json.

Usage, with PyTorch and transformers installed, after scripts/get-model:
    python3 tests/model_files/record.py
"""

import json
import math
from pathlib import Path

import torch
import transformers
from transformers import AutoModelForCausalLM, PreTrainedModel, PreTrainedTokenizerFast

HERE = Path(__file__).resolve().parent
MODEL = HERE.parents[1] / "models" / "SmolLM2-135M-Instruct"
STORY = (HERE / "story.txt").read_text(encoding="utf-8")

# Each has a name, a text, and whether the text goes into the chat template.
PROMPTS = [
    ("accents", "À Zürich, le garçon a commandé un café et une crème", False),
    ("emoji", "My favourite emoji are 🐢, 👍🏽 and", False),
    ("code", "def area(r):\n    pi = 3.14159\n    return", False),
    ("empty", "", True),
    ("long", STORY[: STORY.index("The harbour was quiet")] + "What did Marta find strange?", True),
]

# Only their tokens are recorded.
TEXTS = [
    "",
    "Hello, world!",
    "I'm sure they'll say it's John's, and WE'RE not.",
    "café cafe\u0301 żółw Straße Ελλάδα Москва العربية हिन्दी",
    "写真を撮る。 한국어 中文，标点",
    "👩\u200d👩\u200d👧 🇵🇱 ❤️ 1️⃣",
    "2026-12-31 3.14 x² ½ ٣٤ ५६ Ⅷ",
    "a  1\n    2\t\t3 ²",
    "  two  spaces   \n\n\r\n\ttab\u00a0\u2003\u3000end  ",
    "for (int i = 0; i < n; ++i) {\n    y[i] += a * x[i];  // <|im_end|>\n}",
    "no\x04token\x1d for \x00these\U00040000",
    "a" * 100 + "=" * 100,
]

ANSWER_TOKENS = 8
PERPLEXITY_TOKENS = 48
LARGEST_LOGITS = 8
LOGIT_STRIDE = 2039  # Beside the largest logits, the logit of every such token is recorded.


def encode(tokenizer: PreTrainedTokenizerFast, text: str, chat: bool) -> list[int]:
    if not chat:
        return list(tokenizer.encode(text, split_special_tokens=True))
    messages = [{"role": "user", "content": text}]
    whole = tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
    return list(tokenizer.encode(whole, split_special_tokens=False))


def continuation(model: PreTrainedModel, tokens: list[int]) -> dict[str, object]:
    """The logits after `tokens`, and the answer that always takes the largest logit."""
    result = model.generate(
        torch.tensor([tokens]),
        attention_mask=torch.ones(1, len(tokens), dtype=torch.long),
        max_new_tokens=ANSWER_TOKENS,
        do_sample=False,
        output_logits=True,
        return_dict_in_generate=True,
    )
    first = result.logits[0][0]
    sample = first.topk(LARGEST_LOGITS).indices.tolist() + list(range(0, len(first), LOGIT_STRIDE))
    best_two = [logits[0].topk(2).values.tolist() for logits in result.logits]
    return {
        "sampled_tokens": sample,
        "sampled_logits": [round(first[token].item(), 5) for token in sample],
        "answer": result.sequences[0, len(tokens) :].tolist(),
        "leads": [round(best - second, 3) for best, second in best_two],
    }


def perplexity(model: PreTrainedModel, tokens: list[int]) -> float:
    """Of every token but the first."""
    text = torch.tensor([tokens])
    return round(math.exp(model(text, labels=text).loss.item()), 5)


def layout(value: object, indent: str = "") -> str:
    """JSON in which a list of numbers takes one line."""
    inner = indent + "  "
    if isinstance(value, dict):
        lines = [f'{inner}"{key}": {layout(item, inner)}' for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + layout(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


def main() -> None:
    # This class follows tokenizer.json. AutoTokenizer of release 5 drops its rule for digits.
    tokenizer = PreTrainedTokenizerFast.from_pretrained(MODEL)
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32)
    torch.set_grad_enabled(False)

    prompts = []
    for name, text, chat in PROMPTS:
        tokens = encode(tokenizer, text, chat)
        prompt = {"name": name, "text": text, "chat": chat, "tokens": tokens}
        prompts.append(prompt | continuation(model, tokens))
    story = encode(tokenizer, STORY, False)[:PERPLEXITY_TOKENS]
    references = {
        "made_by": f"record.py, transformers {transformers.__version__}, "
        f"PyTorch {torch.__version__}, float32",
        "texts": [{"text": text, "tokens": encode(tokenizer, text, False)} for text in TEXTS],
        "prompts": prompts,
        "story": {"tokens": story, "perplexity": perplexity(model, story)},
    }
    (HERE / "references.json").write_text(layout(references) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
