"""Discord's limits on what a message or a form may hold."""

LARGEST_FILE = 10 * 2**20


def breaches(body, files):
    """Each limit that a payload breaks, by name. `files` maps names to sizes."""
    return [name for name, size, most in _sizes(body, files) if size > most]


def _length(text):
    return len((text or "").encode("utf-16-le")) // 2


def _sizes(body, files):
    yield "content", _length(body.get("content")), 2000
    yield "form title", _length(body.get("title")), 45
    yield "choices", len(body.get("choices", ())), 25
    yield "file", max(files.values(), default=0), LARGEST_FILE
    for attachment in body.get("attachments") or ():
        yield "alt text", _length(attachment.get("description")), 1024
    embeds = body.get("embeds") or ()
    texts = [each for embed in embeds for each in _embed_texts(embed)]
    yield "embeds", len(embeds), 10
    yield "fields", max((len(embed.get("fields", ())) for embed in embeds), default=0), 25
    yield "embed text in all", sum(size for _, size, _ in texts), 6000
    yield from texts
    yield from _controls(body.get("components") or ())


def _embed_texts(embed):
    yield "embed title", _length(embed.get("title")), 256
    yield "embed description", _length(embed.get("description")), 4096
    yield "embed footer", _length(embed.get("footer", {}).get("text")), 2048
    for field in embed.get("fields", ()):
        yield "field name", _length(field["name"]), 256
        yield "field value", _length(field["value"]), 1024


def _controls(rows):
    yield "rows", len(rows), 5
    ids = []
    for row in rows:
        if field := row.get("component"):
            yield "form label", _length(row["label"]), 45
            yield "form placeholder", _length(field.get("placeholder")), 100
        controls = row.get("components", ())
        yield "row", len(controls), 5
        for control in controls:
            yield "label", _length(control.get("label")), 80
            yield "options", len(control.get("options", ())), 25
            yield "placeholder", _length(control.get("placeholder")), 150
            for option in control.get("options", ()):
                yield "option label", _length(option["label"]), 100
                yield "option description", _length(option.get("description")), 100
            if "custom_id" in control:
                ids.append(control["custom_id"])
                yield "custom id", len(ids[-1]), 100
    yield "repeated custom id", len(ids), len(set(ids))
