"""The one place that decides where and how a table is shown."""
