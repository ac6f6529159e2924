from tests.toonsite.pictures import encoded
from toonsite.photos.folders import photos_in


def test_photos_are_found_among_the_litter(tmp_path):
    photos = ["IMG_0001.JPG", "IMG_0002.HEIC", "no extension"]
    for name in [*photos, "._IMG_0001.JPG"]:
        (tmp_path / name).write_bytes(encoded().read())
    for name in [".DS_Store", "Thumbs.db", "desktop.ini", "IMG_0001.AAE", "IMG_0001.JPG:Zone.Identifier", "notes.txt"]:
        (tmp_path / name).write_text("litter")
    (tmp_path / "album.jpg").mkdir()
    assert [path.name for path in photos_in(tmp_path)] == photos


def test_a_broken_file_named_like_a_photo_is_kept_so_that_it_gets_reported(tmp_path):
    (tmp_path / "empty.jpg").touch()
    assert photos_in(tmp_path) == [tmp_path / "empty.jpg"]
