"""A small U-Net on the first three stages of ResNet-18 (He and others, 2016), less their last block."""

import torch
from huggingface_hub import hf_hub_download  # type: ignore[import-not-found]
from safetensors.torch import load_file  # type: ignore[import-not-found]
from torch import Tensor, nn
from torch.nn import functional

from scripts.train_parser.network import IMAGENET_MEAN, IMAGENET_SPREAD
from synthesis.training.cartoon.parsing import CHANNELS, HEAD

ENCODER = "timm/resnet18.a1_in1k"  # an ImageNet classifier, Apache-2.0
ENCODER_REVISION = "491b427b45c94c7fb0e78b5474cc919aff584bbf"


def _conv(inputs: int, outputs: int, size: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    conv = nn.Conv2d(inputs, outputs, size, stride, dilation * (size // 2), dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Block(nn.Module):  # type: ignore[misc]
    """A residual block, with the names that the pretrained weights use."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs
        self.conv1, self.bn1, _ = _conv(inputs, outputs, 3, stride)
        self.conv2, self.bn2, _ = _conv(outputs, outputs, 3)
        self.downsample = _conv(inputs, outputs, 1, stride)[:2] if stride > 1 else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        return (self.bn2(self.conv2(self.bn1(self.conv1(x)).relu_())) + self.downsample(x)).relu_()


class Encoder(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1, _ = _conv(3, 64, 7, 2)
        self.layer1 = nn.Sequential(Block(64, 64), Block(64, 64))
        self.layer2 = nn.Sequential(Block(64, 128), Block(128, 128))
        self.layer3 = nn.Sequential(Block(128, 256))
        weights = load_file(hf_hub_download(ENCODER, "model.safetensors", revision=ENCODER_REVISION))
        self.load_state_dict({name: weights[name] for name in self.state_dict()})

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        with torch.no_grad():  # The finest stage costs the most to train and has the least to learn.
            at4 = self.layer1(functional.max_pool2d(self.bn1(self.conv1(x)).relu_(), 3, 2, 1))
        at8 = self.layer2(at4)
        return at4, at8, self.layer3(at8)


class CartoonParser(nn.Module):  # type: ignore[misc]
    """From RGB between 0 and 1 to the logits that `synthesis.training.cartoon.parsing` reads, at half the size."""

    def __init__(self) -> None:
        super().__init__()
        self.mean = nn.Buffer(torch.tensor(IMAGENET_MEAN).view(1, 3, 1, 1))
        self.scale = nn.Buffer(1 / torch.tensor(IMAGENET_SPREAD).view(1, 3, 1, 1))
        self.encoder = Encoder()
        self.at16 = _conv(256, 96, 1)
        self.whole = nn.Sequential(_conv(96, 96, 3, 2), _conv(96, 96, 3), _conv(96, 96, 3))
        self.up16 = nn.Sequential(_conv(96, 96, 3), _conv(96, 64, 1))
        self.at8, self.up8 = _conv(128, 64, 1), nn.Sequential(_conv(64, 64, 3), _conv(64, 32, 1))
        self.at4, self.up4 = _conv(64, 32, 1), _conv(32, 32, 3)
        self.coarse = nn.Conv2d(32, CHANNELS - HEAD, 1)
        self.narrow = nn.Conv2d(32, 16, 1)
        self.at2 = nn.Conv2d(3, 16, 4, 2, 1)
        self.up2 = nn.Sequential(nn.ReLU(), _conv(16, 16, 3))
        self.fine, self.broad = nn.Conv2d(16, HEAD, 1), nn.Conv2d(32, HEAD, 1)

    def forward(self, x: Tensor) -> Tensor:
        labels, others = self.labels_and_others(x)
        return torch.cat([labels, others], 1)

    def labels_and_others(self, x: Tensor) -> tuple[Tensor, Tensor]:
        x = (x - self.mean) * self.scale
        at4, at8, at16 = self.encoder(x)
        y = self.at16(at16)
        y = self.up16(y + _doubled(self.whole(y)))
        y = self.up8(_doubled(y) + self.at8(at8))
        y = self.up4(_doubled(y) + self.at4(at4))
        fine = self.fine(self.up2(_doubled(self.narrow(y)) + self.at2(x)))
        return fine + _doubled(self.broad(y)), _doubled(self.coarse(y))


def _doubled(x: Tensor) -> Tensor:
    return functional.interpolate(x, scale_factor=2, mode="bilinear")
