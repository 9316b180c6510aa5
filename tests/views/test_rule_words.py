"""A house rule that is added to the engine fails here until it has its words."""

from bot.views.rule_words import PRESET_WORDS, RULES, rule_sentence
from engine.rules import CHOICES, PRESETS, Rules


def test_every_rule_and_preset_has_words():
    assert set(RULES) == CHOICES.keys() == Rules().to_json().keys()
    assert PRESET_WORDS.keys() == PRESETS.keys()


def test_each_value_has_a_sentence_of_its_own_that_fits_a_menu():
    for rule, values in CHOICES.items():
        sentences = {rule_sentence(rule, value) for value in values}
        assert len(sentences) == len(values)
        assert max(map(len, sentences)) <= 100
