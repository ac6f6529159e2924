"""Train the network that reads cartoons, and write its weights into the package.

python -m scripts.train_cartoons DATA_FOLDER CACHE_FOLDER

It needs torch, onnx, safetensors, huggingface-hub, dicebear-styles and resvg-py. DATA_FOLDER holds SFHQ's faces in
portraits/synthetic-*/, and drawings of them are kept in CACHE_FOLDER.
"""

import argparse
import random
from pathlib import Path

import cv2
import torch

from scripts.train_cartoons.artists.portrait import NOTES
from scripts.train_cartoons.export import export
from scripts.train_cartoons.network import CartoonParser
from scripts.train_cartoons.realistic import realistic_examples
from scripts.train_cartoons.sources import Sources
from scripts.train_cartoons.training import train
from scripts.train_parser.descent import report
from synthesis.training.cartoon.parsing import WEIGHTS

RATES = (2.5e-3, 2e-5)  # first and last


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("cache", type=Path)
    arguments.add_argument("--steps", type=int, default=12000)
    arguments.add_argument("--threads", type=int, default=1)
    arguments.add_argument("--styles", nargs="+", choices=NOTES, default=NOTES, help="leave one out to test on it")
    options = arguments.parse_args()
    cv2.setNumThreads(options.threads)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    random.seed(0)

    realistic = realistic_examples(options.data, options.cache)
    if not realistic:
        arguments.error(f"{options.data} holds no faces in portraits/synthetic-*/")
    network = CartoonParser().to(memory_format=torch.channels_last)
    report("Cartoon parser", train(network, Sources(options.styles, realistic).example, options.steps, RATES))
    export(network, WEIGHTS)


if __name__ == "__main__":
    main()
