"""Rebuild the MediaPipe files in synthesis/face/models from Google's wheel.

    pip download mediapipe==0.10.21 --no-deps --only-binary :all: --python-version 3.11 --platform manylinux_2_28_x86_64
    python scripts/build_face_models.py mediapipe-0.10.21-*.whl

LiteRT runs these networks, but it does not know MediaPipe's own operators. So the mesh is cut into a trunk and three
heads at the operators that crop the trunk's features; synthesis/face/detection/mesh.py does that cropping. Sparse
weights are written out in full. No weight changes.
"""

import argparse
import copy
import hashlib
import json
import types
import zipfile
from pathlib import Path
from typing import Any

import flatbuffers
import numpy as np
from flatbuffers import flexbuffers

MODELS = Path(__file__).parent.parent / "synthesis" / "face" / "models"
WHEEL_SHA256 = "05dc4a9e593655a79558d05d6227d31018c2537a4bd3362b51e230cf22aecfe3"
# The outputs of each of the mesh's heads, in the order of its cropping operators. Left is as seen in the picture.
HEADS = {
    "lips": {"points": "conv_lips"},
    "left_eye": {"points": "conv_left_eye", "iris": "conv_left_iris"},
    "right_eye": {"points": "conv_right_eye", "iris": "conv_right_iris"},
}


class Network:
    """A TensorFlow Lite model from the wheel, read with the wheel's own copy of the schema."""

    def __init__(self, wheel: zipfile.ZipFile, name: str) -> None:
        self.schema = types.ModuleType("schema")
        exec(wheel.read("mediapipe/tasks/metadata/schema_py_generated.py"), vars(self.schema))
        content = bytearray(wheel.read(f"mediapipe/modules/{name}.tflite"))
        self.model = self.schema.ModelT.InitFromObj(self.schema.Model.GetRootAs(content, 0))
        self.graph = self.model.subgraphs[0]

    def tensor(self, name: str) -> int:
        return [tensor.name.decode() for tensor in self.graph.tensors].index(name)

    def builtin_operators(self, name: str) -> list[Any]:
        code, codes = getattr(self.schema.BuiltinOperator, name), self.model.operatorCodes
        return [step for step in self.graph.operators if codes[step.opcodeIndex].deprecatedBuiltinCode == code]

    def custom_operators(self, name: str) -> list[Any]:
        codes = self.model.operatorCodes
        return [step for step in self.graph.operators if codes[step.opcodeIndex].customCode == name.encode()]

    def densify(self) -> None:
        """Store each sparse tensor in full, in place of the operator that would unpack it."""
        for step in self.builtin_operators("DENSIFY"):
            packed = self.graph.tensors[step.inputs[0]]
            # Compressed sparse rows of float16, along the last axis.
            axis = packed.sparsity.dimMetadata[-1]
            counts = np.diff(axis.arraySegments.values.astype(int))
            dense = np.zeros((len(counts), packed.shape[-1]), "<f2")
            buffer = self.model.buffers[packed.buffer]
            dense[np.repeat(np.arange(len(counts)), counts), axis.arrayIndices.values] = buffer.data.view("<f2")
            buffer.data = dense.view(np.uint8).ravel()
            self.graph.tensors[step.outputs[0]].buffer = packed.buffer
            self.graph.operators.remove(step)

    def between(self, start: int, **ends: int) -> bytes:
        """The file of a model that holds only what leads from the tensor `start` to the tensors `ends`, so named."""
        for name, end in ends.items():
            self.graph.tensors[end].name = name.encode()
        needed, steps = set(ends.values()), []
        for step in reversed(self.graph.operators):
            if needed.intersection(step.outputs) - {start}:
                needed.update(int(index) for index in step.inputs)
                steps.append(copy.copy(step))
        numbers = {old: new for new, old in enumerate(sorted(needed))}
        codes = sorted({step.opcodeIndex for step in steps})
        for step in steps:
            step.inputs = [numbers[index] for index in step.inputs]
            step.outputs = [numbers[index] for index in step.outputs]
            step.opcodeIndex = codes.index(step.opcodeIndex)

        graph, model = self.schema.SubGraphT(), self.schema.ModelT()
        graph.name, graph.operators = b"main", steps[::-1]
        graph.inputs, graph.outputs = [numbers[start]], [numbers[end] for end in ends.values()]
        graph.tensors = [copy.copy(self.graph.tensors[index]) for index in numbers]
        model.version, model.subgraphs = self.model.version, [graph]
        model.operatorCodes = [self.model.operatorCodes[code] for code in codes]
        model.buffers = [self.schema.BufferT()]  # The format reserves an empty first buffer.
        for tensor in graph.tensors:
            model.buffers.append(self.model.buffers[tensor.buffer])
            tensor.buffer = len(model.buffers) - 1

        builder = flatbuffers.Builder(0)
        builder.Finish(model.Pack(builder), b"TFL3")
        return bytes(builder.Output())


def full_range_detector(wheel: zipfile.ZipFile) -> bytes:
    network = Network(wheel, "face_detection/face_detection_full_range_sparse")
    network.densify()
    # The last steps only rearrange the outputs, as synthesis/face/detection/detectors.py does.
    scores, boxes = (step.inputs[0] for step in network.builtin_operators("DEPTH_TO_SPACE"))
    return network.between(network.graph.inputs[0], boxes=boxes, scores=scores)


def mesh_files(wheel: zipfile.ZipFile) -> dict[str, bytes]:
    network = Network(wheel, "face_landmark/face_landmark_with_attention")
    frames = network.custom_operators("Landmarks2TransformMatrix")
    crops = network.custom_operators("TransformTensorBilinear")
    points, presence = network.tensor("output_mesh"), network.tensor("conv_faceflag")
    trunk = network.between(network.graph.inputs[0], points=points, presence=presence, features=crops[0].inputs[0])
    files = {"mesh.tflite": trunk}
    heads = {}
    for (name, ends), frame, crop in zip(HEADS.items(), frames, crops, strict=True):
        outputs = {output: network.tensor(tensor) for output, tensor in ends.items()}
        files[f"mesh_{name}.tflite"] = network.between(crop.outputs[0], **outputs)
        options = flexbuffers.Loads(bytes(frame.customOptions))
        corners = [options["left_rotation_idx"], options["right_rotation_idx"]]
        heads[name] = {"corners": corners, "points": options["subset_idxs"]}
    return {**files, "mesh_heads.json": f"{json.dumps(heads)}\n".encode()}


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild MediaPipe's models from Google's 0.10.21 wheel.")
    parser.add_argument("wheel", type=Path)
    parser.add_argument("--out", type=Path, default=MODELS)
    arguments = parser.parse_args()
    if hashlib.sha256(arguments.wheel.read_bytes()).hexdigest() != WHEEL_SHA256:
        parser.error("this is not mediapipe-0.10.21-cp311-cp311-manylinux_2_28_x86_64.whl")

    with zipfile.ZipFile(arguments.wheel) as wheel:
        files = {
            "detector_short_range.tflite": wheel.read(
                "mediapipe/modules/face_detection/face_detection_short_range.tflite"
            ),
            "detector_full_range.tflite": full_range_detector(wheel),
            **mesh_files(wheel),
            "selfie_segmentation.tflite": wheel.read(
                "mediapipe/modules/selfie_segmentation/selfie_segmentation.tflite"
            ),
            "LICENSE": wheel.read("mediapipe-0.10.21.dist-info/LICENSE"),
        }
    arguments.out.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (arguments.out / name).write_bytes(content)
    sums = (f"{hashlib.sha256(content).hexdigest()}  {name}\n" for name, content in sorted(files.items()))
    (arguments.out / "SHA256SUMS").write_text("".join(sums))


if __name__ == "__main__":
    main()
