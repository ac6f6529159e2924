import re
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
import resvg_py
from PIL import Image

import synthesis
from benchmarks.vectors import error, printed_picture
from synthesis import OptionError, StyleError
from synthesis.imaging.colour import grey
from tests.synthesis.sitters import astronaut, hopper, two_people
from toonsite.outputs import LONGEST_CAPTION, PAPERS, Output, make_file
from toonsite.outputs.rasters import raster_file
from toonsite.studio.downloads import FLAT_STARTERS

pytestmark = pytest.mark.slow
SVG = "{http://www.w3.org/2000/svg}"
BLANK = np.full((60, 60, 3), 200, np.uint8)


@pytest.fixture(scope="module")
def her():
    return synthesis.Analysis(astronaut())


def rendered(svg):
    return Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg.decode()))))


def svg_error(photo, shape="picture", **choices):
    png, svg = (make_file(photo, Output(kind, shape), **choices) for kind in ("png", "svg"))
    return error(Image.open(BytesIO(png)), rendered(svg))


def page_of(pdf):
    [page] = pypdf.PdfReader(BytesIO(pdf), strict=True).pages
    return page


@pytest.mark.parametrize("style", FLAT_STARTERS)
def test_an_svg_is_the_png_in_paths_and_named_groups(her, style):
    svg = make_file(her, Output("svg"), style=style)
    assert len(svg) < 300_000
    assert error(Image.fromarray(synthesis.draw(her, style)), rendered(svg)) < 2
    elements = list(ElementTree.fromstring(svg).iter())
    allowed = "svg desc defs g path linearGradient radialGradient stop filter feGaussianBlur"
    assert {each.tag.removeprefix(SVG) for each in elements} <= {*allowed.split()}
    assert not re.search(rb"href|url\((?!#)", svg)
    ids = [each.get("id") for each in elements if each.get("id")]
    assert len(ids) == len(set(ids))
    filled = {each.get("id") for each in elements if each.tag == f"{SVG}g" and len(each)}
    assert filled >= {"hair", "face", "eyes", "clothes", "background"}


@pytest.mark.parametrize("style", ["toon", "cel"])
def test_the_groups_lie_where_their_names_say(her, style):
    groups = synthesis.named_groups(synthesis.draw_vector(her, style).patches)
    middle = {name: max(groups[name], key=lambda patch: patch.shape.area).shape.centroid.y for name in groups}
    assert middle["hair"] < middle["mouth"] < middle["clothes"]
    assert 300 < middle["eyes"] < middle["mouth"]


@pytest.mark.parametrize(
    "choices",
    [
        {"style": "toon", "backdrop": "sunshine", "turn": 25, "zoom": 1.3, "size": 600},
        {"style": "anime", "background": "transparent", "body": "waving", "expression": "laugh"},
        {"style": "flat", "background": "#102030", "frame": "bust", "caricature": 1.5},
        {"style": "cel", "background": "photo"},
        {"style": "cel", "shapes": "toon", "shape": "avatar"},
        {"style": "doodle", "shape": "sticker"},
    ],
)
def test_an_svg_follows_the_options(her, choices):
    assert svg_error(her, **choices) < 2.5


def test_an_svg_of_a_grey_photo_or_a_group_matches_too():
    assert svg_error(grey(hopper()), style="toon") < 2
    assert svg_error(two_people(), "avatar", style="toon", face="all") < 2


def test_the_styles_that_the_site_takes_for_flat_are_the_engines():
    assert set(filter(synthesis.is_flat, synthesis.style_names())) == set(FLAT_STARTERS)


def test_flatness_comes_from_the_style_and_not_its_name(her, tmp_path):
    cel = synthesis.load_style(synthesis.find_style("cel"))
    synthesis.save_style(cel, tmp_path / "pencil.toonstyle")
    synthesis.save_style(replace(cel, medium=replace(cel.medium, bleed=3)), tmp_path / "cel.toonstyle")
    assert [synthesis.is_flat(str(tmp_path / f"{name}.toonstyle")) for name in ("pencil", "cel")] == [True, False]


@pytest.mark.parametrize("style", ["comic", "clay", "photo"])
def test_a_textured_style_refuses_before_it_looks_at_the_photo(style):
    with pytest.raises(StyleError, match="cannot be a vector"):
        make_file(BLANK, Output("svg"), style=style)


@pytest.mark.parametrize("style", ["toon", "cel"])
def test_a_flat_styles_pdf_is_the_png_in_vectors(her, style):
    assert not page_of(make_file(her, Output("pdf"), style=style)).images
    printed = printed_picture(her, Output("pdf"), (1024, 1024), {"style": style})
    assert error(Image.fromarray(synthesis.draw(her, style)), printed) < 2.5


def test_a_textured_styles_pdf_is_at_300_dpi(her):
    page = page_of(make_file(her, Output("pdf", paper="4x6"), style="pencil"))
    [picture] = page.images
    width = max(each[0] for each, operator in page.get_contents().operations if operator == b"cm")
    assert picture.image.width / (width / 72) == pytest.approx(300)
    assert width > 0.8 * page.mediabox.width


@pytest.mark.parametrize(("paper", "inches"), [("a4", (8.27, 11.69)), ("Letter", (8.5, 11)), ("4×6", (4, 6))])
def test_the_page_is_its_papers_size_and_turns_for_a_wide_picture(paper, inches):
    for pixels, wanted in ((BLANK, inches), (BLANK[:30], inches[::-1])):
        box = page_of(raster_file(pixels, Output("pdf", paper=paper), 0)).mediabox
        assert (box.width / 72, box.height / 72) == pytest.approx(wanted, abs=0.01)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    "caption", ["Zoë Ευχαριστώ Спасибо Nguyễn", r"<b>&amp;</b> ) Tj \n (%s", "W" * LONGEST_CAPTION, "ab cd " * 33]
)
def test_a_caption_is_text_in_the_bundled_font_and_stays_on_the_page(paper, caption):
    page, starts = page_of(raster_file(BLANK, Output("pdf", paper=paper, caption=caption), 0)), []
    text = page.extract_text(visitor_text=lambda text, _, at, *font: text.strip() and starts.append(at[4:]))
    assert "".join(text.split()) == "".join(caption.split())
    assert np.min(starts) >= 17.9  # Lines are centred, so they end as far from the other edge.
    [font] = page["/Resources"]["/Font"].values()
    assert "/FontFile2" in font.get_object()["/FontDescriptor"]


def test_a_pdf_tells_nothing_of_its_making():
    pdf = raster_file(BLANK, Output("pdf", caption="Mine"), 0)
    told = {each for each in pypdf.PdfReader(BytesIO(pdf)).metadata.values() if each}
    assert told == {"D:20000101000000+00'00'", "/False"}


def test_credit_is_kept_where_the_licence_asks_for_it(her):
    assert "Johan Melin (CC BY 4.0)" in " ".join(
        page_of(make_file(her, Output("pdf"), style="flat")).extract_text().split()
    )
    assert not page_of(make_file(her, Output("pdf"), style="line")).extract_text()
    theirs = [{"artist": "</desc><script>\x00李", "licence": "CC BY 4.0", "work": "", "address": ""}]
    svg = ElementTree.fromstring(make_file(her, Output("svg"), style="line", credits=theirs))
    assert svg.find(f"{SVG}desc").text == "Adapted from the work of </desc><script>?? (CC BY 4.0)."


@pytest.mark.parametrize("kind", ["png", "jpg"])
def test_a_picture_carries_its_resolution(kind):
    picture = Image.open(BytesIO(raster_file(BLANK, Output(kind), 60)))
    assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert np.array_equal(picture, BLANK)


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"format": "gif"}, "format must be png, jpg, webp, svg or pdf"),
        ({"shape": "star"}, "picture, avatar or sticker"),
        ({"format": "pdf", "paper": "a3"}, "a4, letter or 4x6"),
        ({"caption": "Hi"}, "only a PDF has a caption"),
        ({"paper": "letter"}, "only a PDF has a paper"),
        ({"format": "pdf", "caption": "a" * 201}, "the most is 200"),
    ],
)
def test_a_bad_output_is_refused(fields, problem):
    with pytest.raises(OptionError, match=problem):
        Output(**fields)
