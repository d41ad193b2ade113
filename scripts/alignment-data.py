"""Writes en.vec, fr.vec and fr-en.tsv, on which docs/quality.md measures `crosswire align`.

Needs spaCy, the folders of its models en_core_web_md 3.5.0 (that of 3.8.0 is not in order of frequency)
and fr_core_news_md 3.8.0, and Debian's dict-freedict-fra-eng.
Usage: python scripts/alignment-data.py ENGLISH_MODEL FRENCH_MODEL OUTPUT_FOLDER
"""

import gzip
import re
import sys
from pathlib import Path

from spacy.vocab import Vocab

FREEDICT = "/usr/share/dictd/freedict-fra-eng.dict.dz"


def write_vectors(model, path):
    vocab = Vocab().from_disk(model / "vocab")
    # Rare words share the row of a common one. The first key of a row is the word it was trained for.
    words = {}
    for key, row in vocab.vectors.key2row.items():
        words.setdefault(row, vocab.strings[key])
    rows = [(word, vocab.vectors.data[row]) for row, word in sorted(words.items()) if word.split() == [word]]
    with path.open("w", encoding="utf-8") as file:
        print(len(rows), vocab.vectors_length, file=file)
        for word, vector in rows:
            print(word, *(f"{value:.5g}" for value in vector), file=file)


def write_dictionary(path):
    headword = None
    with gzip.open(FREEDICT, "rt", encoding="utf-8") as lines, path.open("w", encoding="utf-8") as file:
        for line in lines:
            if entry := re.match(r"(.+?) /[^/]+/", line):
                headword = entry[1]
            elif headword:
                for translation in re.sub(r"^\d+\.", "", line).split(","):
                    if translation.strip():
                        print(headword, translation.strip(), sep="\t", file=file)


english, french, folder = map(Path, sys.argv[1:])
folder.mkdir(parents=True, exist_ok=True)
write_vectors(english, folder / "en.vec")
write_vectors(french, folder / "fr.vec")
write_dictionary(folder / "fr-en.tsv")
