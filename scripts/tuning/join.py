#!/usr/bin/env python3
"""Joins the labels of labels/ with the texts that they name: join.py HEADLINES.jsonl.gz OUT

Writes OUT/stories/NAME.jsonl, for `calibrate` and `eval stories`, and OUT/lines/NAME/, for `calibrate --lines` and
`eval newsroom`. Both also serve tune.py. OUT/subjects/NAME/ is for `eval subjects`, and OUT/subjects/fit/ for
`calibrate --subjects`.
"""

import gzip
import json
import sys
from pathlib import Path

LABELS = Path(__file__).parents[2] / "labels"


def rows(text):
    return [json.loads(line) for line in text.split("\n") if line]


def write(path, items):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(item, ensure_ascii=False) + "\n" for item in items))


def join_stories(articles, file, out):
    """The stream in its order. A round-up, and an article that was not read for labels, have the story null."""
    labels = json.loads(file.read_text())
    story = {one: one for one in labels["alone"].split()}
    story |= {one: name for name, ids in labels["stories"].items() for one in ids.split()}
    kinds = {kind: set(labels[kind].split()) for kind in ("roundUp", "routine") if kind in labels}
    read = set(story).union(labels.get("ordinary", "").split(), *kinds.values())
    listed = read | set(labels.get("unread", "").split())

    def labelled(one):
        known = {kind: one["id"] in ids for kind, ids in kinds.items()} if one["id"] in read else {}
        return one | {"story": story.get(one["id"])} | known

    stream = [labelled(one) for one in articles.values() if one["id"] in listed]
    write(out / "stories" / f"{file.stem}.jsonl", stream)


def join_lines(articles, file, out):
    """A label's `articles` gives, for each id, where its lines start and end in the text, with white space as single spaces."""
    labels, cut = rows(file.read_text()), []
    for label in labels:
        for one, spans in label.pop("articles").items():
            text = " ".join(articles[one]["text"].split())
            cut.append(articles[one] | {"story": label["story"], "text": "\n".join(text[start:end] for start, end in spans)})
    write(out / "lines" / file.stem / "articles.jsonl", cut)
    write(out / "lines" / file.stem / "labels.jsonl", labels)


def subject_of(line):
    one, topic, *lists = line.split("\t")
    label = {"id": one, "topic": topic.rstrip("*"), "routine": topic.endswith("*")}
    for name, mark, listed in zip(("countries", "entities"), ",;", lists):
        label[name] = [] if listed == "-" else listed.split(mark)
    return label


def join_subjects(out):
    """Each window with its whole stream. `fit` has windows a and b, and for the lexicon the single days."""
    fit = {"articles": [], "labels": []}
    for file in sorted(LABELS.glob("subjects/*.tsv")):
        window = {
            "articles": rows((out / "stories" / f"{file.stem}.jsonl").read_text()),
            "labels": [subject_of(line) for line in file.read_text().splitlines()],
        }
        for name, items in window.items():
            write(out / "subjects" / file.stem / f"{name}.jsonl", items)
            fit[name] += items if file.stem in ("window-a", "window-b") else []
    fit["articles"] += [one for day in sorted(out.glob("stories/2024-*.jsonl")) for one in rows(day.read_text())]
    for name, items in fit.items():
        write(out / "subjects" / "fit" / f"{name}.jsonl", items)


if __name__ == "__main__":
    headlines, out = sys.argv[1], Path(sys.argv[2])
    articles = {one["id"]: one for one in rows(gzip.open(headlines, "rt").read())}
    for file in LABELS.glob("stories/*.json"):
        join_stories(articles, file, out)
    for file in LABELS.glob("lines/*.jsonl"):
        join_lines(articles, file, out)
    join_subjects(out)
