import pytest

from synthesis import OptionError, settable


@pytest.mark.parametrize(
    "text",
    [
        "Zażółć gęślą jaźń",
        "Příliš žluťoučký kůň",
        "İyi ki doğdun, Şükrü",
        "Chúc mừng sinh nhật, Nguyễn",
        "Χρόνια πολλά, Ώρα, ΐ",
        "С днём рождения, Їжачок, Ђорђе",  # noqa: RUF001
        '<b>&amp;</b> “50 €” — it’s "so"…',  # noqa: RUF001
    ],
)
def test_accents_greek_cyrillic_and_markup_are_kept(text):
    assert settable(text, "the caption") == text


def test_accents_are_composed_and_white_space_is_tidied():
    assert settable(" Zoe\u0308\r\n\tand\u00a0 me ", "the caption") == "Zoë and me"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Hi 你", "“你” (U+4F60)"),
        ("😍", "“😍” (U+1F60D)"),
        ("a\u202eb", "has U+202E,"),
        ("a\x00", "has U+0000,"),
        ("\udc80", "has U+DC80,"),
        ("q\u0301", "U+0301"),
        ("אבגדהוזחטי", "and 2 more"),
    ],
)
def test_what_cannot_be_set_is_named(text, named):
    with pytest.raises(OptionError, match=r"^the caption has") as refusal:
        settable(text, "the caption")
    assert named in str(refusal.value)
