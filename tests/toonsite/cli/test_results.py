from toonsite.cli.results import save_result


def test_an_existing_file_is_never_replaced(tmp_path):
    paths = [save_result(content, tmp_path, "me", {"me"}) for content in (b"1", b"2", b"3")]
    assert {path.name: path.read_bytes() for path in paths} == {"me.png": b"1", "me-2.png": b"2", "me-3.png": b"3"}


def test_another_photos_name_is_left_for_it(tmp_path):
    stems = ["me", "me", "me-2"]
    assert [save_result(b"", tmp_path, stem, stems).stem for stem in stems] == ["me", "me-3", "me-2"]
