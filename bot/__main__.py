"""`python -m bot` is the `blackjack` command."""

from bot.cli.main import main

raise SystemExit(main())
