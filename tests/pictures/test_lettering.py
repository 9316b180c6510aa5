import pytest

from bot.pictures.badges import nameplate, pill
from bot.pictures.lettering import drawable, fitted, label
from bot.pictures.scene import Standing
from bot.pictures.themes import Ink


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Søren Олена Νίκος Nguyễn", "Søren Олена Νίκος Nguyễn"),
        ("🎲 Lucky 🎲", "Lucky"),
        ("𝓜𝓪𝔂𝓪", "Maya"),
        ("Zoe\u0308", "Zoë"),
        ("a\u202eb\nc", "ab c"),
        ("**x**", "**x**"),
    ],
)
def test_a_name_keeps_what_the_font_can_draw(name, drawn):
    assert drawable(name) == drawn


def test_the_font_has_every_sign_that_the_pictures_use():
    assert drawable("a▶★✓↔✗◆−±") == "a▶★✓↔✗◆−±"


def test_a_long_name_ends_in_an_ellipsis():
    short, dots = fitted("W" * 32, 24, Ink.TEXT, Ink.FELT, 120), label("…", 20, Ink.TEXT, Ink.FELT)
    assert 100 < short.shape[1] <= 120
    assert (short[:, -dots.shape[1] :] == dots).all()


def test_a_seat_number_is_never_cut_off():
    crowded = nameplate("Sitzplatz 5", "#5", "1/2", "−500", 24, 160)
    assert crowded.tobytes() == nameplate("#5", "", "1/2", "−500", 24, 160).tobytes()


def test_standings_differ_in_shape_and_not_only_in_colour():
    pills = [pill("20", "", standing, 26, 170) for standing in Standing]
    assert len({(each == each[len(each) // 2, 2]).tobytes() for each in pills}) == len(Standing)
