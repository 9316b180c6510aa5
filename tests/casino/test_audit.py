"""Each kind of damage is found."""

import pytest

LINE = "INSERT INTO ledger (key, account, kind, at, wallet, in_play, house) VALUES "


@pytest.fixture
async def played(floor, stack):
    stack("TS TH TD 9C")
    stack("AS 9H KD 7C")
    await floor.bet(1)
    await floor.move(1)
    await floor.bet(1, "free")
    await floor.bet(1, "50", wait=True)
    return floor


async def test_honest_play_leaves_no_problem(played):
    assert await played.problems() == []


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (["UPDATE accounts SET balance = balance + 5"], "sums to 0.5, not to zero"),
        (["UPDATE accounts SET balance = balance + in_play, in_play = 0"], "its ledger lines"),
        (["DELETE FROM tables"], "has 50 held, but 0 in open bets"),
        (["UPDATE tables SET state = '{}'"], "cannot be read"),
        (["UPDATE tables SET deadline = NULL"], "has no clock"),
        (["UPDATE rounds SET record = replace(record, '\"TD\"', '\"2D\"')"], "does not verify"),
        (["UPDATE rounds SET record = 'oops'"], "does not verify"),
        (["UPDATE seats SET net = 7"], "not settled as its record says"),
        (
            [
                LINE + "('settlement:again', 1, 'settlement', 0, 10, 0, -10)",
                "UPDATE accounts SET balance = balance + 10",
            ],
            "belong to no round",
        ),
    ],
)
async def test_damage_is_found(played, damage, problem):
    await played.sql(*damage)
    assert problem in "\n".join(await played.problems())
