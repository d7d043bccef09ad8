"""Reads a PDF back, with a library that shares no code with the one that wrote it."""

import ctypes
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

import pypdfium2
from pypdfium2 import raw


@dataclass
class PrintedPage:
    size: tuple[int, int]
    text: str  # with single spaces
    words: list[tuple[str, tuple[float, float, float, float]]]  # each with its left, bottom, right and top
    pictures: list[tuple[float, float, float, float]]
    rules: list[tuple[float, float, float]]  # the level ones: left, right and height above the page's foot
    fonts: set[tuple[str, bool]]  # each family, and whether it is embedded

    def box(self, word):
        return next(box for text, box in self.words if text == word)


def read_pdf(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as pdf:
        return [_read(page) for page in pdf]


def _read(page):
    text = page.get_textpage()
    words, fonts, pictures, rules = [], set(), [], []
    fresh = True
    for index in range(text.count_chars()):
        letter = chr(raw.FPDFText_GetUnicode(text, index))
        if letter.isspace():
            fresh = True
            continue
        box = text.get_charbox(index)
        if fresh or abs(box[1] - words[-1][1][1]) > 8 or box[2] < words[-1][1][0]:
            words.append((letter, box))
            fonts.add(_font(raw.FPDFText_GetTextObject(text, index)))
        else:
            word, old = words[-1]
            words[-1] = (word + letter, (*map(min, old[:2], box[:2]), *map(max, old[2:], box[2:])))
        fresh = False
    for thing in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = thing.get_bounds()
        if thing.type == raw.FPDF_PAGEOBJ_IMAGE:
            pictures.append((left, bottom, right, top))
        elif top - bottom < 2 < right - left:
            rules.append((left, right, (top + bottom) / 2))
    size = tuple(round(side) for side in page.get_size())
    return PrintedPage(size, " ".join(text.get_text_range().split()), words, pictures, rules, fonts)


def _font(text_object):
    font, name = raw.FPDFTextObj_GetFont(text_object), ctypes.create_string_buffer(200)
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    return name.value.decode().split("+")[-1].split("-")[0], bool(raw.FPDFFont_GetIsEmbedded(font))


def assert_tidy(pages, margin=32):
    """Every word is inside the margins, and none touches another or a picture, or is struck through by a rule."""
    for number, page in enumerate(pages, 1):
        bands = defaultdict(list)
        for word, box in [*page.words, *(("a picture", box) for box in page.pictures)]:
            left, bottom, right, top = box
            assert margin <= left <= right <= page.size[0] - margin, (number, word)
            assert margin - 5 <= bottom <= top <= page.size[1] - margin, (number, word)
            for band in range(int(bottom // 12), int(top // 12) + 1):
                bands[band].append((word, box))
        for band in bands.values():
            for (first, a), (second, b) in combinations(band, 2):
                overlap = min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1]))
                assert overlap < 0.3, (number, first, second)
        for left, right, height in page.rules:
            for word, box in bands[int(height // 12)]:
                assert not (box[1] + 0.5 < height < box[3] and left + 1 < box[2] and box[0] < right - 1), (number, word)
