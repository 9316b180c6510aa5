import logging

import pytest

from bot.logs import start_logging

TOKEN = "MTAwMA.s3cret.token"


@pytest.fixture
def logged(capsys, logging_restored):
    def log(name, level, text):
        start_logging("DEBUG", TOKEN)
        logging.getLogger(name).log(level, "It said %s", text, exc_info=OSError(text))
        return capsys.readouterr().err

    return log


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"Authorization: Bot {TOKEN}", "Authorization: Bot [hidden]"),
        ("/api/v10/interactions/12/s3cret/callback", "/api/v10/interactions/12/[hidden]/callback"),
        ("/webhooks/12/s3cret-_.x?wait=1", "/webhooks/12/[hidden]?wait=1"),
        ("{'token': 'aW50ZXJhY3Rpb246s3cret'}", "{'token': '[hidden]'}"),
        ("postgresql://ann:s3cret%40@db/games", "postgresql://ann:[hidden]@db/games"),
        ("postgresql://db?password=s3cret&user=ann", "postgresql://db?password=[hidden]&user=ann"),
    ],
)
def test_a_secret_is_hidden_in_the_message_and_in_the_traceback(logged, text, shown):
    output = logged("aiohttp.client", logging.ERROR, text)
    assert output.count(shown) == 2
    assert "s3cret" not in output


def test_debug_opens_up_the_bot_but_not_its_libraries(logged):
    assert "a detail" in logged("bot.client", logging.DEBUG, "a detail")
    assert logged("discord.gateway", logging.DEBUG, "a whole event") == ""
    assert logged("sqlalchemy.engine", logging.INFO, "a hole card") == ""
