"""A small U-Net whose encoder is the first two thirds of MobileNetV2 (Sandler and others, 2018)."""

import torch
from huggingface_hub import hf_hub_download  # type: ignore[import-not-found]
from safetensors.torch import load_file  # type: ignore[import-not-found]
from torch import Tensor, nn
from torch.nn import functional

ENCODER = "timm/mobilenetv2_100.ra_in1k"  # an ImageNet classifier, Apache-2.0
ENCODER_REVISION = "5afa12513b048c79b9147a5d210e9bdc50035481"
STAGES = ((1, 1), (2, 2), (3, 2), (4, 2), (3, 1))  # blocks, and the stride of the first
IMAGENET_MEAN, IMAGENET_SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class Pretrained(nn.Module):  # type: ignore[misc]
    """A convolution with its batch norm frozen into a gain, which is cheaper to train."""

    def __init__(self, weights: dict[str, Tensor], conv: str, norm: str, stride: int = 1) -> None:
        super().__init__()
        gain = weights[f"{norm}.weight"] / (weights[f"{norm}.running_var"] + 1e-5).sqrt()
        self.weight = nn.Parameter(weights[f"{conv}.weight"])
        self.bias = nn.Parameter(weights[f"{norm}.bias"] - gain * weights[f"{norm}.running_mean"])
        self.gain = nn.Buffer(gain[:, None, None, None])
        outputs, inputs, _, size = self.weight.shape
        self.stride, self.padding, self.groups = stride, size // 2, outputs if inputs == 1 else 1

    def forward(self, x: Tensor) -> Tensor:
        weight = self.weight * self.gain
        if self.stride > 1 and weight.requires_grad:
            # The gradient of a strided convolution is five times as slow in bfloat16.
            with torch.autocast("cpu", enabled=False):
                return functional.conv2d(x.float(), weight, self.bias, self.stride, self.padding, groups=self.groups)
        return functional.conv2d(x, weight, self.bias, self.stride, self.padding, groups=self.groups)


class Block(nn.Module):  # type: ignore[misc]
    """An inverted residual block."""

    def __init__(self, weights: dict[str, Tensor], name: str, stride: int) -> None:
        super().__init__()
        convs = ("pw", "dw", "pwl") if f"{name}.conv_pwl.weight" in weights else ("dw", "pw")
        layers: list[nn.Module] = []
        for number, conv in enumerate(convs, 1):
            layers += [Pretrained(weights, f"{name}.conv_{conv}", f"{name}.bn{number}", stride if conv == "dw" else 1)]
            layers += [nn.ReLU6(inplace=True)]
        self.layers = nn.Sequential(*layers[:-1])
        self.residual = not name.endswith(".0")

    def forward(self, x: Tensor) -> Tensor:
        return x + self.layers(x) if self.residual else self.layers(x)


class Parser(nn.Module):  # type: ignore[misc]
    """From `network_input` to a logit for each part, at half the input's size."""

    def __init__(self) -> None:
        super().__init__()
        weights = load_file(hf_hub_download(ENCODER, "model.safetensors", revision=ENCODER_REVISION))
        stages = [
            nn.Sequential(*(Block(weights, f"blocks.{stage}.{n}", stride if n == 0 else 1) for n in range(blocks)))
            for stage, (blocks, stride) in enumerate(STAGES)
        ]
        self.mean = nn.Buffer(torch.tensor(IMAGENET_MEAN).view(1, 3, 1, 1))
        self.scale = nn.Buffer(1 / torch.tensor(IMAGENET_SPREAD).view(1, 3, 1, 1))
        # The finest stages cost the most to train and have the least to learn.
        self.down2 = nn.Sequential(Pretrained(weights, "conv_stem", "bn1", 2), nn.ReLU6(inplace=True), stages[0])
        self.down2.requires_grad_(False)
        self.down4 = stages[1].requires_grad_(False)
        self.down8 = stages[2]
        self.down16 = nn.Sequential(*stages[3:])
        self.up16 = _conv(96 + 6, 64, 1)
        self.context = nn.ModuleList(_conv(64, 64, 3, dilation) for dilation in (2, 4))
        self.up8 = nn.Sequential(_conv(64 + 32 + 6, 48, 1), _conv(48, 48, 3), _conv(48, 32, 3))
        self.up4 = nn.Sequential(_conv(32 + 24 + 6, 32, 1), _conv(32, 16, 3))
        self.up2 = nn.Sequential(_conv(16 + 16, 16, 1), nn.Conv2d(16, 16, 3, padding=1), nn.ReLU(), nn.Conv2d(16, 4, 1))

    def forward(self, x: Tensor) -> Tensor:
        at2 = self.down2((x[:, :3] - self.mean) * self.scale)
        at4 = self.down4(at2)
        at8 = self.down8(at4)
        at16 = self.down16(at8)
        # Enlarged, or the encoder's features would drown them.
        hint4 = (3 * functional.avg_pool2d(x, 4)).to(at4.dtype)
        hint8 = functional.avg_pool2d(hint4, 2)
        y = self.up16(torch.cat([at16, functional.avg_pool2d(hint8, 2)], 1))
        for layer in self.context:
            y = y + layer(y)
        y = self.up8(torch.cat([_doubled(y), at8 / 4, hint8], 1))
        y = self.up4(torch.cat([_doubled(y), at4 / 4, hint4], 1))
        logits: Tensor = self.up2(torch.cat([_doubled(y), at2 / 4], 1))
        return logits


def _conv(inputs: int, outputs: int, size: int, dilation: int = 1) -> nn.Sequential:
    conv = nn.Conv2d(inputs, outputs, size, padding=dilation * (size // 2), dilation=dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _doubled(x: Tensor) -> Tensor:
    return functional.interpolate(x, scale_factor=2, mode="bilinear")
