"""Writes the network as ONNX."""

import io
from pathlib import Path

import onnx
import torch

from scripts.train_cartoons.network import CartoonParser
from scripts.train_parser.export import save_halved
from synthesis.training.cartoon.parsing import INPUT_SIDE


def export(network: CartoonParser, path: Path) -> None:
    traced, square = io.BytesIO(), torch.zeros(1, 3, INPUT_SIDE, INPUT_SIDE)
    torch.onnx.export(network.eval(), (square,), traced, opset_version=13, dynamo=False)
    save_halved(onnx.load_from_string(traced.getvalue()), path)
