import pytest

from panfire.gui.widgets.theme import COLOURS


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("mode", COLOURS)
def test_every_text_colour_has_a_contrast_of_4_5_on_every_ground(mode):
    colours = COLOURS[mode]
    for ink in ("text", "dim", "accent", "good", "bad", "warning"):
        for ground in ("background", "panel", "sunken"):
            dark, light = sorted((luminance(colours[ink]), luminance(colours[ground])))
            assert (light + 0.05) / (dark + 0.05) >= 4.5, (ink, ground)
