"""Writes a network that PyTorch has traced to ONNX in LiteRT's format, with its larger weights in half precision.

It knows only the operators of our own networks. ONNX puts a picture's channels first, and LiteRT puts them last.
"""

from collections.abc import Sequence
from typing import Any

import flatbuffers
import numpy as np
import onnx
from ai_edge_litert import schema_py_generated as schema
from onnx import numpy_helper

from synthesis.imaging.arrays import Array

CHANNELS_LAST = (0, 2, 3, 1)
LARGEST_IN_FULL = 1000  # numbers in a weight that keeps its full precision
TYPES = {"float32": schema.TensorType.FLOAT32, "float16": schema.TensorType.FLOAT16, "int32": schema.TensorType.INT32}
ARITHMETIC = ("Add", "Sub", "Mul", "Div")
POOLS = {"AveragePool": "AVERAGE_POOL_2D", "MaxPool": "MAX_POOL_2D"}


def to_tflite(model: onnx.ModelProto) -> bytes:
    traced = onnx.shape_inference.infer_shapes(model, data_prop=True).graph
    graph = _Graph(traced)
    for node in traced.node:
        graph.add(node)
    return graph.packed([each.name for each in traced.input], [each.name for each in traced.output])


class _Graph:
    def __init__(self, traced: onnx.GraphProto) -> None:
        self.shapes = {
            value.name: [value.type.tensor_type.shape.dim[axis].dim_value for axis in CHANNELS_LAST]
            for value in (*traced.input, *traced.value_info, *traced.output)
            if len(value.type.tensor_type.shape.dim) == 4
        }
        self.constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in traced.initializer}
        self.tensors: list[Any] = []
        self.buffers = [schema.BufferT()]  # The format reserves an empty first buffer.
        self.operators: list[Any] = []
        self.codes: list[int] = []
        self.numbers = {each.name: self._tensor(self.shapes[each.name], each.name) for each in traced.input}

    def add(self, node: onnx.NodeProto) -> None:
        kind, inputs, (output,) = node.op_type, list(node.input), node.output
        settings = {each.name: onnx.helper.get_attribute_value(each) for each in node.attribute}
        if kind == "Constant":
            self.constants[output] = numpy_helper.to_array(settings["value"])
        elif kind == "Cast" and inputs[0] in self.constants:
            self.constants[output] = self.constants[inputs[0]].astype(np.float32)
        elif kind == "Cast":  # Mixed precision in training leaves casts from float32 to itself.
            self.numbers[output] = self.numbers[inputs[0]]
        else:
            self.numbers[output] = self._step(*self._translated(kind, inputs, settings), self.shapes[output], output)

    def packed(self, inputs: list[str], outputs: list[str]) -> bytes:
        graph, builder = schema.SubGraphT(name="main", tensors=self.tensors), flatbuffers.Builder(0)
        graph.inputs, graph.outputs = ([self.numbers[name] for name in names] for names in (inputs, outputs))
        graph.operators = self.operators
        codes = [schema.OperatorCodeT(deprecatedBuiltinCode=code, builtinCode=code) for code in self.codes]
        model = schema.ModelT(version=3, operatorCodes=codes, subgraphs=[graph], buffers=self.buffers)
        builder.Finish(model.Pack(builder), b"TFL3")
        return bytes(builder.Output())

    def _translated(self, kind: str, inputs: list[str], settings: dict[str, Any]) -> tuple[str, list[int], Any]:
        """LiteRT's operator, its inputs and its options."""
        first, given = inputs[0], [self.constants.get(name) for name in inputs]
        if kind == "Conv":
            return self._convolution(first, self.constants[inputs[1]], self.constants[inputs[2]], settings)
        if kind in ARITHMETIC:
            terms = [
                self.numbers[name] if value is None else self._constant(value.ravel())
                for name, value in zip(inputs, given, strict=True)
            ]
            return kind.upper(), terms, getattr(schema, f"{kind}OptionsT")()
        if kind == "Relu":
            return "RELU", [self.numbers[first]], None
        if kind == "Clip" and given[1:] == [0, 6]:
            return "RELU6", [self.numbers[first]], None
        if kind == "Concat" and settings["axis"] == 1:
            return "CONCATENATION", [self.numbers[name] for name in inputs], schema.ConcatenationOptionsT(axis=3)
        if kind == "Slice" and given[3] == 1:
            start, end = (self.constants[name].item() for name in inputs[1:3])
            box = [0, 0, 0, start], [*self.shapes[first][:3], end - start]
            return "SLICE", [self.numbers[first], *map(self._integers, box)], schema.SliceOptionsT()
        if kind == "Resize" and settings["mode"] == b"linear":
            size = self._integers(self.shapes[first][1:3] * self.constants[inputs[2]][2:])
            return "RESIZE_BILINEAR", [self.numbers[first], size], schema.ResizeBilinearOptionsT(halfPixelCenters=True)
        if kind in POOLS:  # Padding with zeros is right for a maximum only because it follows a ReLU.
            (height, width), (down, across) = settings["kernel_shape"], settings["strides"]
            options = schema.Pool2DOptionsT(schema.Padding.VALID, across, down, width, height)
            return POOLS[kind], [self._padded(first, settings["pads"])], options
        raise ValueError(f"{kind} cannot be converted with these settings")

    def _convolution(self, source: str, weight: Array, bias: Array, settings: dict[str, Any]) -> tuple[str, Any, Any]:
        depthwise, strides = settings["group"] > 1, settings["strides"]
        options = schema.DepthwiseConv2DOptionsT(depthMultiplier=1) if depthwise else schema.Conv2DOptionsT()
        options.strideH, options.strideW = strides
        options.dilationHFactor, options.dilationWFactor = settings["dilations"]
        # LiteRT's own padding is PyTorch's only where there is no stride.
        own_padding = strides == [1, 1] and any(settings["pads"])
        options.padding = schema.Padding.SAME if own_padding else schema.Padding.VALID
        picture = self.numbers[source] if own_padding else self._padded(source, settings["pads"])
        kernel = self._constant(weight.transpose((1, 2, 3, 0) if depthwise else CHANNELS_LAST))
        return "DEPTHWISE_CONV_2D" if depthwise else "CONV_2D", [picture, kernel, self._constant(bias)], options

    def _padded(self, source: str, pads: list[int]) -> int:
        if not any(pads):
            return self.numbers[source]
        margins = np.array([(0, 0), pads[::2], pads[1::2], (0, 0)])
        shape = (self.shapes[source] + margins.sum(axis=1)).tolist()
        return self._step("PAD", [self.numbers[source], self._integers(margins)], schema.PadOptionsT(), shape)

    def _integers(self, values: Any) -> int:
        return self._constant(np.array(values, np.int32))

    def _constant(self, values: Array) -> int:
        halved = values.size > LARGEST_IN_FULL
        stored = values.astype(np.float16) if halved else values
        number = self._tensor(values.shape, dtype=stored.dtype.name)
        self.tensors[number].buffer = len(self.buffers)
        self.buffers.append(schema.BufferT(data=np.frombuffer(stored.tobytes(), np.uint8)))
        return self._step("DEQUANTIZE", [number], None, values.shape) if halved else number

    def _step(self, operator: str, inputs: list[int], options: Any, shape: Sequence[int], name: str = "") -> int:
        code, output = getattr(schema.BuiltinOperator, operator), self._tensor(shape, name)
        if code not in self.codes:
            self.codes.append(code)
        step = schema.OperatorT(self.codes.index(code), inputs, [output])
        if options:
            step.builtinOptions = options
            step.builtinOptionsType = getattr(schema.BuiltinOptions, type(options).__name__.removesuffix("T"))
        self.operators.append(step)
        return output

    def _tensor(self, shape: Sequence[int], name: str = "", dtype: str = "float32") -> int:
        self.tensors.append(schema.TensorT(shape=list(shape), type=TYPES[dtype], name=name))
        return len(self.tensors) - 1
