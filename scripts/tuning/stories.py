"""The task of stories: articles about one event lie close, and those about like events do not."""

import math
from collections import Counter, defaultdict

import torch
import torch.nn.functional as F

from losses import ACROSS_LANGUAGES, across, average_precision, contrastive

TOKENS = 48
# A batch is two neighbourhoods of one day: each a story in several languages, and the stories most like it.
NEIGHBOURHOOD = 40
MOST_OF_A_STORY = {"several languages": 8, "one language": 3}
# For each story in several languages, so many of its nearest in one language, or single articles, are taken.
NEAREST = 3
# Learning to tell these on the side keeps in the vector what `calibrate` later reads from it.
ROUND_UPS_A_BATCH = 5


def lead(article):
    title, text = article["title"], article["text"]
    if not text:
        return title
    return text if text.startswith(title) else f"{title}{'' if title[-1] in '.!?。！？؟।' else '.'} {text}"


def labelled(network, articles):
    articles = [article for article in articles if article["story"] or article.get("roundUp")]
    tokens = network.tokens([lead(article) for article in articles], TOKENS)
    return [article | {"tokens": ids} for article, ids in zip(articles, tokens)]


class Day:
    def __init__(self, articles):
        by_story = defaultdict(list)
        for article in articles:
            by_story[article["story"]].append(article)
        self.round_ups = by_story.pop(None, [])
        self.stories = list(by_story.values())
        self.several = [n for n, story in enumerate(self.stories) if len({one["lang"] for one in story}) > 1]
        self.likeness = likeness_by_words(self.stories)
        chosen = set(self.several)
        for n in self.several:
            nearest = [other for other in self.likeness[n].argsort(descending=True).tolist() if other not in chosen]
            chosen.update(nearest[:NEAREST])
        self.chosen = sorted(chosen)

    def batches(self, random):
        left, neighbourhoods = set(self.chosen), []
        for seed in random.sample(self.several, len(self.several)):
            if seed not in left:
                continue
            articles = []
            for n in sorted(left, key=lambda other: -self.likeness[seed, other].item()):
                articles += self.sample(n, random)
                left.remove(n)
                if len(articles) >= NEIGHBOURHOOD:
                    break
            neighbourhoods.append(articles)
        pairs = [sum(neighbourhoods[at : at + 2], []) for at in range(0, len(neighbourhoods), 2)]
        return [pair + random.sample(self.round_ups, min(ROUND_UPS_A_BATCH, len(self.round_ups))) for pair in pairs]

    def sample(self, n, random):
        """One article of each language first."""
        turns, seen = [], Counter()
        for article in random.sample(self.stories[n], len(self.stories[n])):
            turns.append((seen[article["lang"]], len(turns), article))
            seen[article["lang"]] += 1
        most = MOST_OF_A_STORY["several languages" if len(seen) > 1 else "one language"]
        return [article for *_, article in sorted(turns)[:most]]


def likeness_by_words(stories):
    """Cosines of TF-IDF, which finds hard negatives without encoding anything."""
    counts = [Counter(token for article in story for token in set(article["tokens"])) for story in stories]
    frequency = Counter(token for count in counts for token in count)
    columns = {token: column for column, token in enumerate(token for token, n in frequency.items() if n > 1)}
    table = torch.zeros(len(stories), len(columns))
    for row, count in zip(table, counts):
        known = [token for token in count if token in columns]
        row[[columns[token] for token in known]] = torch.tensor(
            [math.sqrt(count[token]) * math.log(len(stories) / frequency[token]) ** 2 for token in known]
        )
    table = F.normalize(table)
    return torch.sparse.mm(table.to_sparse(), table.T)


class Stories:
    def __init__(self, network, files, check):
        self.network = network
        self.days = [Day(labelled(network, articles)) for articles in files]
        self.check = [article for article in labelled(network, check) if article["story"]]
        self.probe = torch.nn.Linear(len(network.base["pooling.weight"]), 1)
        self.parameters = list(self.probe.parameters())

    def batches(self, random):
        return [batch for day in self.days for batch in day.batches(random)]

    def compare(self, articles, vectors):
        same = ~across([article["story"] for article in articles])
        return vectors @ vectors.T, same, across([article["lang"] for article in articles])

    def loss(self, articles):
        vectors = self.network.encode([one["tokens"] for one in articles])
        cosines, same, foreign = self.compare(articles, vectors)
        round_ups = torch.tensor([one["story"] is None for one in articles])
        judged = (~round_ups[:, None] & ~round_ups).fill_diagonal_(False)
        by_story = contrastive(cosines, same & judged, ~same & judged, torch.where(foreign, ACROSS_LANGUAGES, 1))
        return by_story + F.binary_cross_entropy_with_logits(8 * self.probe(vectors)[:, 0], round_ups.float())

    def measure(self):
        cosines, same, foreign = self.compare(self.check, self.network.encode_all([one["tokens"] for one in self.check]))
        pairs = {"across languages": foreign.triu(1), "within": (~foreign).triu(1)}
        return {name: average_precision(cosines[kept], same[kept]) for name, kept in pairs.items()}
