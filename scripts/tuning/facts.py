"""The task of facts: lines that state one fact lie close, and a story's other lines do not."""

import torch
import torch.nn.functional as F

from losses import ACROSS_LANGUAGES, across, average_precision, contrastive

TOKENS = 64
LINES_A_BATCH = 56
# The label's own wording of a fact gives a partner also to the lines that no other language has.
LABEL = "label"
# Learning these on the side keeps in the vector what the probes of `calibrate` later read from it.
ROLES = ("is filler", "can lead", "is a good title")



def lines_of(network, label, articles):
    lines = []
    for name, facts in label["lines"].items():
        article, number = articles[name.rpartition(".")[0]], int(name.rpartition(".")[2])
        good = article["id"] in label["titles"]["good"] if number == 0 else None
        text = [article["title"], *article["text"].split("\n")][number]
        lines.append({"text": text, "lang": article["lang"], "facts": facts, "roles": (not facts, name in label["leads"], good)})
    for fact in dict.fromkeys(line["facts"][0] for line in list(lines) if line["facts"]):
        lines.append({"text": label["facts"][str(fact)], "lang": LABEL, "facts": [fact], "roles": (None,) * len(ROLES)})
    for line, tokens in zip(lines, network.tokens([line["text"] for line in lines], TOKENS)):
        line.update(tokens=tokens, facts=[(label["story"], fact) for fact in line["facts"]], story=label["story"])
    return list({line["tokens"]: line for line in lines}.values())


def stories_of(network, folder):
    articles, labels = folder
    by_id = {article["id"]: article for article in articles}
    return [lines_of(network, label, by_id) for label in labels]


def relations(lines):
    """Two lines are the same if one states the other's main point. Those that share only a side remark are neither."""
    facts = [line["facts"] for line in lines]
    states = torch.tensor([[bool(one) and one[0] in other for other in facts] for one in facts])
    different = torch.tensor([[bool(one or other) and not set(one) & set(other) for other in facts] for one in facts])
    return (states | states.T).fill_diagonal_(False), different


class Facts:
    def __init__(self, network, folders, check):
        self.network = network
        self.stories = [story for folder in folders for story in stories_of(network, folder)]
        self.check = [[line for line in story if line["lang"] != LABEL] for story in stories_of(network, check)]
        self.probes = torch.nn.Linear(len(network.base["pooling.weight"]), len(ROLES))
        self.bar = torch.tensor(0.6, requires_grad=True)
        self.parameters = [*self.probes.parameters(), self.bar]

    def batches(self, random):
        batches = [[]]
        for story in random.sample(self.stories, len(self.stories)):
            if len(batches[-1]) >= LINES_A_BATCH:
                batches.append([])
            batches[-1] += story
        return batches

    def loss(self, lines):
        vectors = self.network.encode([line["tokens"] for line in lines])
        cosines, (same, different) = vectors @ vectors.T, relations(lines)
        weights = torch.where(across([line["lang"] for line in lines]), ACROSS_LANGUAGES, 1)
        # A verdict needs one bar for all stories, which ranking each line's partners would not give.
        judged = (same | different) & ~across([line["story"] for line in lines])
        by_bar = F.binary_cross_entropy_with_logits(12 * (cosines[judged] - self.bar), same[judged].float())
        roles = torch.tensor([[-1.0 if role is None else float(role) for role in line["roles"]] for line in lines])
        by_role = F.binary_cross_entropy_with_logits(8 * self.probes(vectors)[roles >= 0], roles[roles >= 0])
        return contrastive(cosines, same, different, weights) + 2 * by_bar + by_role

    def measure(self):
        scores, truths = [], []
        for lines in self.check:
            vectors = self.network.encode_all([line["tokens"] for line in lines])
            foreign = across([line["lang"] for line in lines]).triu(1)
            scores.append((vectors @ vectors.T)[foreign])
            truths.append(relations(lines)[0][foreign])
        return {"across languages": average_precision(torch.cat(scores), torch.cat(truths))}
