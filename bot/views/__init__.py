"""Output that features share: screens, words, languages, and a round in words and pictures."""
