#!/usr/bin/env python3
"""Tunes the top layers of an encoder for stories or for facts. docs/encoder.md has the commands.

Needs torch, safetensors and tokenizers. For stories, each input is a file of labelled articles. For facts, it is a
folder with articles.jsonl and labels.jsonl.
"""

import argparse
import json
import random
import time
from pathlib import Path

import torch

from facts import Facts
from network import Network
from stories import Stories

WARM_UP = 0.06
# Parts that start from nothing learn faster than the layers.
NEW_PARTS = 20


def rows(path):
    return [json.loads(line) for line in Path(path).read_text().split("\n") if line]


def folder(path):
    return rows(Path(path, "articles.jsonl")), rows(Path(path, "labels.jsonl"))


def tune(network, task, options):
    order = random.Random(0)
    epochs = [order.sample(batches, len(batches)) for batches in (task.batches(order) for _ in range(options.epochs))]
    steps = sum(map(len, epochs))
    layers = [weight for name, weight in network.tuned.items() if name != "pooling.weight"]
    new = {"params": [network.tuned["pooling.weight"], *task.parameters], "lr": NEW_PARTS * options.rate}
    optimizer = torch.optim.AdamW([{"params": layers}, new], options.rate, betas=(0.9, 0.98), weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / (WARM_UP * steps), 1 - step / steps))
    print(f"{steps} steps over {sum(len(batch) for batch in epochs[0])} texts an epoch", flush=True)
    report("untuned", task)
    for number, batches in enumerate(epochs, 1):
        for batch in batches:
            task.loss(batch).backward()
            torch.nn.utils.clip_grad_norm_(layers, 1)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        network.save(options.out)
        report(f"epoch {number}", task)


def report(when, task):
    measures = ", ".join(f"{name} {value:.3f}" for name, value in task.measure().items())
    print(f"{when}, {time.process_time() / 60:.1f} CPU minutes. Average precision of the cosine: {measures}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["stories", "facts"])
    parser.add_argument("inputs", nargs="+")
    parser.add_argument("--check", required=True, help="an input that is only measured")
    parser.add_argument("--base", required=True, help="a folder with config.json, model.safetensors and tokenizer.json")
    parser.add_argument("--out", required=True)
    parser.add_argument("--layers", type=int, default=4)
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--rate", type=float, default=2e-4)
    options = parser.parse_args()
    torch.manual_seed(0)
    network = Network(options.base, options.layers)
    Task, read = {"stories": (Stories, rows), "facts": (Facts, folder)}[options.task]
    tune(network, Task(network, [read(path) for path in options.inputs], read(options.check)), options)
