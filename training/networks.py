"""The two networks. `read/picture/networks` in the library mirrors their `forward`, and takes the layers in
the order in which they are made here."""

import struct
from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, pixel_shuffle

BOARD_OUTPUTS = 18
NUMBER_OUTPUTS = 32


class Layer(nn.Module):
    """A convolution with batch normalisation, and no activation."""

    def __init__(
        self, inputs: int, outputs: int, kernel: int = 3, stride: int = 1, plain: bool = False
    ) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, kernel, stride, int(kernel > 1), bias=plain)
        self.norm = None if plain else nn.BatchNorm2d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        x = self.convolution(x)
        return self.norm(x) if self.norm else x

    def stored(self) -> bytes:
        """Its shape, a scale and a bias for each output, and the weights as bytes with the output last."""
        layer = self.convolution
        if self.norm:
            layer = nn.utils.fuse_conv_bn_eval(layer, self.norm)
        assert layer.bias is not None
        weights, biases = layer.weight.detach(), layer.bias.detach()
        # Seven bits compress better than eight, which the offline page needs.
        scales = weights.abs().amax((1, 2, 3)).clamp(min=1e-9) / 63
        rounded = (weights.permute(2, 3, 1, 0) / scales).round().to(torch.int8)
        shape = struct.pack(
            "4B", layer.in_channels, layer.out_channels, layer.kernel_size[0], layer.stride[0]
        )
        numbers = struct.pack(f"<{2 * len(scales)}f", *scales.tolist(), *biases.tolist())
        return shape + numbers + bytes(rounded.contiguous().numpy().tobytes())


class Residuals(nn.ModuleList):
    def __init__(self, channels: int, count: int) -> None:
        super().__init__(Layer(channels, channels) for _ in range(count))

    def forward(self, x: Tensor) -> Tensor:
        for layer in self:
            x = x + layer(x).relu_()
        return x


class BoardNetwork(nn.Module):
    """A U-Net that gives `BOARD_OUTPUTS` numbers for each square of four by four pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = Layer(4, 32, 6, 4)
        self.to_fine, self.fine = Layer(32, 48, 3, 2), Residuals(48, 1)
        self.to_middle, self.middle = Layer(48, 64, 3, 2), Residuals(64, 2)
        self.to_coarse, self.coarse = Layer(64, 80, 3, 2), Residuals(80, 1)
        self.context, self.coarse_after = Layer(80, 80, 1, plain=True), Residuals(80, 1)
        self.from_coarse, self.middle_after = Layer(80, 64, 1), Residuals(64, 2)
        self.from_middle, self.fine_after = Layer(64, 48, 1), Residuals(48, 2)
        self.head = Layer(48, 4 * BOARD_OUTPUTS, 1, plain=True)

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(self.to_fine(self.stem(x).relu_()).relu_())
        middle = self.middle(self.to_middle(fine).relu_())
        coarse = self.coarse(self.to_coarse(middle).relu_())
        coarse = self.coarse_after(coarse + self.context(coarse.mean((2, 3), keepdim=True)))
        middle = self.middle_after(middle + interpolate(self.from_coarse(coarse), scale_factor=2))
        fine = self.fine_after(fine + interpolate(self.from_middle(middle), scale_factor=2))
        return pixel_shuffle(self.head(fine), 2)


class NumberNetwork(nn.Module):
    """Gives logits for the units (0 to 9, nothing, another sign), the tens and the hundreds of one tile."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = Layer(3, 16, 4, 2)
        self.to_fine, self.fine = Layer(16, 32, 3, 2), Residuals(32, 1)
        self.to_coarse, self.coarse = Layer(32, 56, 3, 2), Residuals(56, 2)
        self.features = Layer(56, 128, 1)
        self.head = Layer(128, NUMBER_OUTPUTS, 1, plain=True)

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(self.to_fine(self.stem(x).relu_()).relu_())
        features = self.features(self.coarse(self.to_coarse(fine).relu_())).relu_()
        logits: Tensor = self.head(features.mean((2, 3), keepdim=True))
        return logits.flatten(1)


def layers(network: nn.Module) -> Iterator[Layer]:
    return (module for module in network.modules() if isinstance(module, Layer))
