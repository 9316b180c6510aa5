"""`/shop`: card backs, felts, titles and roles, and the role that follows the champion."""
