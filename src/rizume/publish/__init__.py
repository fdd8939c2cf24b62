"""Books, and pictures for a layout program."""

from rizume.publish.books import Book, book
from rizume.publish.gathering import BookError
from rizume.publish.pictures import picture
from rizume.publish.spec import SpecError, sample_spec

__all__ = ["Book", "BookError", "SpecError", "book", "picture", "sample_spec"]
