import skimage.data

import synthesis
from toonsite.outputs import svg


def test_a_heavy_drawing_gets_the_finest_curves_that_fit_or_else_the_loosest(monkeypatch):
    artwork = synthesis.draw_vector(skimage.data.astronaut(), "line")

    def written(largest, tolerances=svg.TOLERANCES):
        monkeypatch.setattr(svg, "LARGEST", largest)
        monkeypatch.setattr(svg, "TOLERANCES", tolerances)
        return svg.to_svg(artwork, 1024)

    middling, loosest = (written(1, (tolerance,)) for tolerance in svg.TOLERANCES[2::2])
    assert written(len(middling) + 1) == middling
    assert written(1) == loosest
