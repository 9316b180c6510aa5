"""Discord out: state becomes embeds, buttons and words."""
