"""All that each release offered is still there. Change the code, not the frozen lists."""

import json
from pathlib import Path

import pytest
from prometheus_client import REGISTRY

from bot.config import NAMES
from bot.monitor import _Monitor
from tests.release import surface

CONTROLS = {"1.0": 52, "1.1": 142}


@pytest.fixture(params=CONTROLS)
def frozen(request):
    path = Path(__file__).parents[1] / "data" / f"release-{request.param}.json"
    lists = json.loads(path.read_text("utf-8"))
    assert len(lists["controls"]) == CONTROLS[request.param]
    return lists


def test_every_slash_command_takes_its_options_and_requires_no_new_one(frozen):
    today = surface.commands()
    for name, options in frozen["commands"].items():
        for option, (kind, required, values) in options.items():
            kind_today, required_today, values_today = today[name].pop(option)
            assert (kind_today, required_today <= required) == (kind, True), (name, option)
            assert set(values) <= set(values_today), (name, option)
        assert not any(required for _, required, _ in today[name].values()), name


def test_every_control_id_is_read_as_it_was(frozen):
    today = surface.controls()
    for name, arguments in frozen["controls"].items():
        for then, now in zip(arguments, today[name], strict=True):
            assert set(then) <= set(now) if isinstance(then, list) else then == now, name


def test_every_flag_and_setting_is_still_taken(frozen):
    today = surface.flags()
    assert {name: set(flags) - set(today[name]) for name, flags in frozen["flags"].items()} == {
        name: set() for name in frozen["flags"]
    }
    assert set(frozen["settings"]) <= set(NAMES)


async def test_every_metric_is_still_served(club, frozen):
    monitor = _Monitor(club.bot)
    await monitor.health(None)
    served = {family.name for source in (REGISTRY, monitor) for family in source.collect()}
    assert set(frozen["metrics"]) <= served


def takes_the_same_calls(then, now):
    def required(parameters):
        return {each for each in parameters if each[0] != "*" and each[-1] != "="}

    def in_order(parameters):
        return [each.rstrip("=") for each in parameters if each[0] != ":"]

    named = {each.strip(":=") for each in now}
    return (
        in_order(now)[: len(in_order(then))] == in_order(then)
        and named >= {each.strip(":=") for each in then}
        and required(now) <= required(then)
    )


@pytest.mark.parametrize("now", [["a"], ["b", "a"], ["a", "b"], ["a", "b=", "c"], ["a", "c="]])
def test_a_changed_signature_is_noticed(now):
    assert takes_the_same_calls(["a", "b="], ["a", "b=", "c="])
    assert not takes_the_same_calls(["a", "b="], now)


def test_every_function_and_class_is_where_it_was_and_takes_the_same_calls(frozen):
    for module, names in frozen["names"].items():
        for name, then in names.items():
            now = surface.parameters(found := surface.resolve(module, name))
            then = then and [getattr(found, "new_names", {}).get(each, each) for each in then]
            assert then is None or takes_the_same_calls(then, now), (module, name, then, now)
