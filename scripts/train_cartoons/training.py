"""Gradient descent on a stream of examples."""

import random
from collections import deque
from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from scripts.train_cartoons.augment import augmented
from scripts.train_cartoons.example import Example
from scripts.train_cartoons.network import CartoonParser
from synthesis.training.cartoon.parsing import OUTPUT_SIDE, Label
from synthesis.training.notes import KEY_POINTS

BATCH = 12
FRESH = 4  # new examples for each batch; the rest are recent ones, augmented anew
REMEMBERED = 1200
WARM_UP = 60  # steps
ENCODER_RATE = 0.6  # against the decoder's
POINT_SPREAD = 0.9  # output pixels
POINT_WEIGHT, HEAD_WEIGHT, STYLISED_WEIGHT, OVERLAP_WEIGHT = 0.12, 1.0, 0.1, 0.8


def train(
    network: CartoonParser, next_example: Callable[[], Example], steps: int, rates: tuple[float, float]
) -> Iterator[float]:
    """Gives the loss after each step. The learning rate falls from the first of `rates` to the last."""
    decoder = [weights for name, weights in network.named_parameters() if not name.startswith("encoder")]
    groups = [{"params": network.encoder.parameters(), "lr": ENCODER_RATE}, {"params": decoder, "lr": 1}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.03, betas=(0.9, 0.99), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(1, (step + 1) / WARM_UP) * float(np.interp(step, (0, steps), rates))
    )
    recent = deque((next_example() for _ in range(20 * BATCH)), REMEMBERED)
    for _ in range(steps):
        recent.extend(next_example() for _ in range(FRESH))
        loss = _loss(network.train(), [augmented(example) for example in random.sample(recent, BATCH)])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        schedule.step()
        yield loss.item()


def _loss(network: CartoonParser, batch: list[Example]) -> Tensor:
    pictures = torch.from_numpy(np.stack([example.picture for example in batch])).permute(0, 3, 1, 2) / 255
    with torch.autocast("cpu", torch.bfloat16):
        labels, others = network.labels_and_others(pictures)
    head, stylised, heat = others.float().contiguous().split([1, 1, len(KEY_POINTS)], 1)
    true_head = torch.from_numpy(np.stack([example.head for example in batch]))[:, None] / 255
    is_stylised = torch.tensor([float(example.stylised) for example in batch])
    judged = (stylised * true_head).sum((1, 2, 3)) / (true_head.sum((1, 2, 3)) + 1)
    return (
        _label_loss(labels, batch)
        + HEAD_WEIGHT * functional.binary_cross_entropy_with_logits(head, true_head)
        + STYLISED_WEIGHT * functional.binary_cross_entropy_with_logits(judged, is_stylised)
        + POINT_WEIGHT * _point_loss(heat, batch)
    )


def _label_loss(logits: Tensor, batch: list[Example]) -> Tensor:
    """Cross-entropy against each pixel's set, and each label's overlap, so that small features count."""
    sets = torch.from_numpy(np.stack([example.labels for example in batch]).astype(np.int64)).flatten(1)
    allowed = (sets[:, None] >> torch.arange(len(Label))[:, None]).bitwise_and_(1).float()
    chances = logits.contiguous().flatten(2).float().softmax(1)
    right = chances * allowed
    # A pixel with a choice of labels adds to no overlap, or the rarest label would be its best answer.
    sure = (sets & (sets - 1) == 0)[:, None]
    truth = allowed * sure
    shared = (right * sure).sum(2)
    total = (chances - right).sum(2) + shared + truth.sum(2)
    present = (truth.sum(2) > 2).float()
    overlap = (2 * shared + 1) / (total + 1)
    return -(right.sum(1) + 1e-6).log().mean() + OVERLAP_WEIGHT * ((1 - overlap) * present).sum() / present.sum()


def _point_loss(heat: Tensor, batch: list[Example]) -> Tensor:
    """With no face, every place should be as likely as any other."""
    nowhere = np.full((len(KEY_POINTS), 2), np.nan)
    points = torch.tensor(
        np.stack([nowhere if example.points is None else example.points for example in batch])
    ).float()
    along = (
        (-((torch.arange(OUTPUT_SIDE) - points[..., None]) ** 2) / (2 * POINT_SPREAD**2))
        .clamp(min=-30)
        .softmax(-1)
        .nan_to_num()
    )
    along[[example.points is None for example in batch]] = 1 / OUTPUT_SIDE
    target = along[:, :, 1, :, None] * along[:, :, 0, None, :]
    return -(target.flatten(2) * heat.flatten(2).log_softmax(2)).sum(2).mean()
