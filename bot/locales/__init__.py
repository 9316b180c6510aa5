"""One gettext catalogue for each language but English. `bot.views.languages` reads them."""
