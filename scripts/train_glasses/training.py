"""The training loop."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from scripts.train_glasses.examples import Example, make_example
from scripts.train_glasses.network import forward
from scripts.train_glasses.photos import Photo

BATCH, POOL = 16, 1500
FRESH = 6  # new examples a step: making one costs as much as learning from it
MAP_WEIGHTS = (2.0, 6.0, 8.0, 5.0)


def train(network: nn.ModuleDict, photos: list[Photo], steps: int, rate: float, seed: int) -> Iterator[float]:
    """Yields the loss at each step."""
    random = np.random.default_rng(seed)
    bare, wearers = ([photo for photo in photos if photo.worn == worn] for worn in (False, True))
    # Turned heads are few and hard.
    bare += 3 * [photo for photo in bare if abs(photo.face.yaw) > 18]
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.06)
    pool: list[Example] = []
    for _ in range(steps):
        pool = pool[-POOL:] + [make_example(random, bare, wearers) for _ in range(FRESH)]
        loss = _loss(network, [pool[index] for index in random.integers(len(pool), size=BATCH)])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        yield loss.item()


def _loss(network: nn.ModuleDict, batch: list[Example]) -> Tensor:
    patches = torch.from_numpy(np.stack([example.patch for example in batch])).permute(0, 3, 1, 2)
    truth = torch.from_numpy(np.stack([example.maps for example in batch])).permute(0, 3, 1, 2)
    verdicts = torch.from_numpy(np.stack([example.verdict for example in batch]))
    weights = torch.tensor([[example.has_maps * weight for weight in MAP_WEIGHTS] for example in batch])
    with torch.autocast("cpu", torch.bfloat16):
        verdict, maps = forward(network, patches)
    errors = cross_entropy(maps.float(), truth, reduction="none").mean((2, 3))
    return (errors * weights).sum(1).mean() + 0.3 * cross_entropy(verdict.float(), verdicts * 0.99 + 0.005)
