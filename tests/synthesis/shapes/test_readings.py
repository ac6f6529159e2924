import weakref
from dataclasses import replace

from synthesis.shapes import readings
from tests.synthesis.shapes.rigs import described


def test_a_reading_is_made_once_for_each_head_and_does_not_keep_it_alive():
    head = replace(described().head)
    assert readings.outfit_of(head) is readings.outfit_of(head)
    assert readings.outfit_of(head) is not readings.outfit_of(replace(head))
    for name, read in vars(readings).items():
        if name.endswith("_of"):
            read(head)
    alive = weakref.ref(head)
    del head
    assert alive() is None
