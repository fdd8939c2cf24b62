"""Reading printed 9×9 grids from photographs, scans and screenshots."""

from importlib.util import find_spec

from rizume.errors import ParseError
from rizume.files import pictures
from rizume.files.pictures import Grey
from rizume.sudoku.formats.record import Record
from rizume.wording import say


def read_picture(data: bytes) -> list[Record]:
    """The grids of a JPEG or PNG file. Raises ParseError if there is none."""
    if not (records := read_image(pictures.decode(data))):
        raise ParseError(say("no 9×9 grid was found in the picture"))
    return records


def read_image(image: Grey) -> list[Record]:
    """In reading order, on page 1, with boxes in pixels. Raises ParseError if OpenCV is missing."""
    if not find_spec("cv2"):
        raise ParseError(
            say(
                "a picture needs OpenCV: run pip install opencv-python-headless, "
                "or in a clone pip install '.[vision]'"
            )
        )
    pictures.check_size(*image.shape)
    from rizume.sudoku.formats.photos import reading

    return reading.read(image)
