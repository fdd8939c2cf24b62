"""The cover as a second file of the route."""

import base64
import io

import pytest
from PIL import Image

import rizume
from rizume.operations.base import Work
from rizume.operations.book import Make, make
from tests.publish import reading

SPEC = '[[chapter]]\npuzzle = "magic"\ncount = 1\n'


def test_a_picture_comes_as_data_and_never_as_a_path(tmp_path):
    Image.new("RGB", (60, 90), "teal").save(file := io.BytesIO(), "JPEG")
    facts = make(Make(spec=SPEC, picture=base64.b64encode(file.getvalue()).decode()), work := Work(60))
    assert len(reading.pages(work.files["book-cover.pdf"].data)[0].images) == 1
    assert "dots an inch" in facts["notes"][0]
    (path := tmp_path / "front.jpg").write_bytes(file.getvalue())
    for request in Make(spec=SPEC, picture=str(path)), Make(spec=f"{SPEC}[cover]\npicture = '{path}'"):
        with pytest.raises(rizume.RizumeError, match=r"base64|cannot name a file"):
            make(request, Work(60))
