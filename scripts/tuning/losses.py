"""What both tasks learn by and are measured by."""

import torch
import torch.nn.functional as F

SHARPNESS = 20
# Pairs across languages are the few and the hard ones.
ACROSS_LANGUAGES = 3


def across(languages):
    return torch.tensor([[one != other for other in languages] for one in languages])


def contrastive(cosines, same, different, weights):
    """Sets each pair that is the same against all that differ from its first member."""
    logits = SHARPNESS * cosines
    rivals = logits.masked_fill(~different, -1e4).logsumexp(1, keepdim=True)
    weights = weights * same
    # Or a large story, with its many pairs, would drown the small ones.
    weights = weights / same.sum(1, keepdim=True).clamp_min(1)
    return (F.softplus(rivals - logits) * weights).sum() / weights.sum().clamp_min(1)


def average_precision(scores, truths):
    hits = truths[scores.argsort(descending=True)].float()
    return ((hits.cumsum(0) / torch.arange(1, len(hits) + 1)) @ hits / hits.sum()).item()
