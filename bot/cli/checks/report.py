"""Prints each finding as it is made, and counts the problems."""


class Report:
    def __init__(self) -> None:
        self.problems = 0

    def ok(self, subject: str, text: str) -> None:
        _show("ok", subject, text)

    def note(self, subject: str, text: str) -> None:
        """Say something that is worth knowing, and does not stop the bot."""
        _show("note", subject, text)

    def problem(self, subject: str, text: str) -> None:
        self.problems += 1
        _show("PROBLEM", subject, text)


def _show(verdict: str, subject: str, text: str) -> None:
    print(f"{verdict:8} {subject}:", *text.split(), flush=True)
