"""Writes the network in LiteRT's format."""

import io
from pathlib import Path

import onnx
import torch

from scripts.onnx_to_tflite import to_tflite
from scripts.train_parser.network import Parser
from synthesis.face.parsing import OUTPUTS
from synthesis.face.parsing.head_square import SIDE

# Where in the encoder the parser's further outputs come from: the depthwise convolutions of five blocks.
LAYERS = ("down4.1", "down8.1", "down16.0.1", "down16.1.0", "down16.1.2")


def export(network: Parser, path: Path, with_layers: bool = False) -> None:
    traced = io.BytesIO()
    torch.onnx.export(network.eval(), (torch.zeros(1, 6, SIDE, SIDE),), traced, opset_version=13, dynamo=False)
    model = onnx.load_from_string(traced.getvalue())
    if with_layers:
        expose_layers(model)
    path.write_bytes(to_tflite(model))


def expose_layers(model: onnx.ModelProto) -> None:
    """Give the graph the outputs that `synthesis.face.parsing` asks for."""
    shapes = {value.name: value for value in onnx.shape_inference.infer_shapes(model).graph.value_info}
    inner = [name for layer in LAYERS for name in shapes if name.endswith(f"/{layer}/layers/layers.3/Clip_output_0")]
    model.graph.output.extend(shapes[name] for name in inner)
    names = dict(zip([output.name for output in model.graph.output], OUTPUTS, strict=True))
    for output in model.graph.output:
        output.name = names[output.name]
    for node in model.graph.node:
        for ends in (node.input, node.output):
            ends[:] = [names.get(name, name) for name in ends]
