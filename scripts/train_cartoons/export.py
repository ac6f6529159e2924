"""Writes the network in LiteRT's format."""

import io
from pathlib import Path

import onnx
import torch

from scripts.onnx_to_tflite import to_tflite
from scripts.train_cartoons.network import CartoonParser
from synthesis.training.cartoon.parsing import INPUT_SIDE


def export(network: CartoonParser, path: Path) -> None:
    traced, square = io.BytesIO(), torch.zeros(1, 3, INPUT_SIDE, INPUT_SIDE)
    torch.onnx.export(network.eval(), (square,), traced, opset_version=13, dynamo=False)
    path.write_bytes(to_tflite(onnx.load_from_string(traced.getvalue())))
