from toonsite.curation import catalogue
from toonsite.curation.starters import create_starter_rows


def test_starters_are_listed_with_no_set_up_and_stay_the_same_once_they_have_rows(db):
    def listed():
        entries = catalogue.styles() + catalogue.artists()
        return [(each.slug, each.key, each.preview_url, each.engine_name(), each.shows_examples) for each in entries]

    before = listed()
    assert [each[0] for each in before[:7]] == ["toon", "anime", "clay", "line", "doodle", "flat", "comic"]
    create_starter_rows()
    assert listed() == before
    assert catalogue.style("nothing") is None
