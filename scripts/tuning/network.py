"""A BERT cut in two: lower layers that stay as they are, and a top that is tuned."""

import json
from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer

# A change of weight is stored in steps of this share of its row's largest, which costs no accuracy and packs well.
STEPS = 31
TEXTS_AT_ONCE = 48


class Network:
    def __init__(self, folder, top_layers):
        folder = Path(folder)
        config = json.loads((folder / "config.json").read_text())
        self.heads, self.epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self.first_position = 2 if config["model_type"] == "xlm-roberta" else 0
        layers = range(config["num_hidden_layers"])
        self.lower, self.top = layers[:-top_layers], layers[-top_layers:]
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.base = load_file(folder / "model.safetensors")
        # Tokens are averaged by the softmax of their products with this, so zeros give the plain mean.
        self.base["pooling.weight"] = torch.zeros(config["hidden_size"])
        prefixes = ("pooling.", *(f"encoder.layer.{layer}." for layer in self.top))
        self.tuned = {name: weight.clone().requires_grad_() for name, weight in self.base.items() if name.startswith(prefixes)}
        self.weights = self.base | self.tuned
        self.states = {}

    def tokens(self, texts, most):
        self.tokenizer.enable_truncation(most)
        return [tuple(encoding.ids) for encoding in self.tokenizer.encode_batch(texts)]

    def encode(self, texts):
        """Unit vectors for tuples of token ids. The lower layers run once for each."""
        self.remember(texts)
        lengths = [len(text) for text in texts]
        states = self.run(self.top, torch.cat([self.states[text] for text in texts]).float(), lengths)
        pooled = [(part @ self.weights["pooling.weight"]).softmax(0) @ part for part in states.split(lengths)]
        return F.normalize(torch.stack(pooled))

    @torch.no_grad()
    def encode_all(self, texts):
        return torch.cat([self.encode(texts[at : at + TEXTS_AT_ONCE]) for at in range(0, len(texts), TEXTS_AT_ONCE)])

    @torch.no_grad()
    def remember(self, texts):
        texts = [text for text in dict.fromkeys(texts) if text not in self.states]
        if not texts:
            return
        table = lambda name: self.base[f"embeddings.{name}_embeddings.weight"]
        lengths = [len(text) for text in texts]
        positions = torch.cat([torch.arange(length) for length in lengths]) + self.first_position
        words = table("word")[torch.tensor([token for text in texts for token in text])]
        states = self.norm("embeddings", words + table("position")[positions] + table("token_type")[0])
        self.states.update(zip(texts, self.run(self.lower, states, lengths).half().split(lengths)))

    def run(self, layers, states, lengths):
        """The texts' tokens lie end to end, so that no time goes to padding."""
        for layer in layers:
            name = f"encoder.layer.{layer}"
            roles = torch.stack([self.dense(f"{name}.attention.self.{role}", states) for role in ("query", "key", "value")])
            by_head = roles.unflatten(2, (self.heads, -1)).transpose(1, 2).unsqueeze(1)
            context = torch.cat([F.scaled_dot_product_attention(*text)[0] for text in by_head.split(lengths, 3)], 1)
            attended = self.dense(f"{name}.attention.output.dense", context.transpose(0, 1).flatten(1))
            states = self.norm(f"{name}.attention.output", states + attended)
            wide = F.gelu(self.dense(f"{name}.intermediate.dense", states))
            states = self.norm(f"{name}.output", states + self.dense(f"{name}.output.dense", wide))
        return states

    def dense(self, name, states):
        return F.linear(states, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def norm(self, name, states):
        weight, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return F.layer_norm(states, weight.shape, weight, bias, self.epsilon)

    def save(self, path):
        """Writes what tuning added to each weight: matrices in int8 with a scale a row, and the rest in float32."""
        changes = {}
        for name, weight in self.tuned.items():
            change = weight.detach() - self.base[name]
            if change.dim() == 2:
                scales = change.abs().amax(1).clamp_min(1e-12) / STEPS
                changes[f"{name}.scales"] = scales
                change = (change / scales[:, None]).round().to(torch.int8)
            changes[name] = change
        save_file(changes, path)
