"""A blackjack bot for Discord. docs/architecture.md is the map."""

import os
import sys

from bot.old_imports import OldImports

sys.meta_path.insert(0, OldImports())

# NumPy reads this as it loads. Our matrices are small, and idle BLAS threads spin on every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
