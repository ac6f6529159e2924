"""How a style weighs its patches."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """Each weight is exp(−distance² / σ²): a narrow σ keeps texture crisp, a wide one is smoother, infinity is off."""

    sigma_photo: float = 5  # w1, in grey levels per pixel of the guides
    sigma_edges: float = 0.6  # w2, between orientation histograms that sum to 1
    sigma_overlap: float = 9  # w3, in levels per pixel of the texture
    sigma_position: float = 0.08  # w4, in face sizes on the features; it widens away from them
    following: float = 20  # the grey levels in w1 for a unit of difference in the direction of the form
    reuse: float = 0.35  # the cost of each earlier use of a patch, against visible repeats
    # Patches move by multiples of this many texture pixels, which keeps the dots of a printed screen in register.
    screen: int = 2
    # Mirrored examples double the choice of patches, but reverse the slant of hatching.
    mirror: bool = True

    def __post_init__(self) -> None:
        if not all(
            sigma > 0 for sigma in (self.sigma_photo, self.sigma_edges, self.sigma_overlap, self.sigma_position)
        ):
            raise ValueError("every σ must be above 0")
        if self.screen not in range(2, 33, 2):
            raise ValueError("the screen must be an even number from 2 to 32")
