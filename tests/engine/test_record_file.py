import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.verify import Check, FailedCheck, read_record
from tests.engine.games import kept_record

RECORD = kept_record()
TEXT = json.dumps(RECORD)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_record_that_an_editor_saved_again_reads_the_same(encoding):
    text = json.dumps(RECORD, indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert read_record(f"\r\n{text}\r\n".encode(encoding)) == RECORD


def test_a_whole_number_may_be_written_with_a_point():
    record = read_record(TEXT.replace('"bet": 150', '"bet": 1.5e2').encode())
    assert json.dumps(record) == TEXT


BROKEN = {
    "empty": ("", Check.FILE, "not JSON"),
    "cut short": (TEXT[:100], Check.FILE, "line 1, column"),
    "twice over": (TEXT * 2, Check.FILE, "not JSON"),
    "huge": (TEXT + " " * 1_000_000, Check.FILE, "over 1 MB"),
    "deep lists": ("[" * 400_000 + "]" * 400_000, Check.FILE, "nested too deeply"),
    "deep objects": ('{"a":' * 150_000, Check.FILE, "nested too deeply"),
    "endless number": ("9" * 900_000, Check.FILE, "number too long"),
    "repeated key": (TEXT.replace('"net"', '"net": 5, "net"'), Check.FILE, "'net' twice"),
    "a list": ("[]", Check.FORMAT, "not a round's record"),
    "other JSON": ('{"name": "x"}', Check.FORMAT, "not a round's record"),
    "newer": ('{"format": 2}', Check.FORMAT, "update this program"),
    "format 0": ('{"format": 0}', Check.FORMAT, "below 1"),
    "not a number": (TEXT.replace("0.75", "NaN"), Check.FIELDS, "rules.penetration"),
    "infinite": (TEXT.replace("-300", "1e999"), Check.FIELDS, r"results\[2\].net"),
    "many moves": (json.dumps(RECORD | {"moves": [0] * 1001}), Check.FIELDS, "0 to 1000 items"),
    "no seats": (json.dumps(RECORD | {"seats": []}), Check.FIELDS, "1 to 7 items"),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_file_is_refused_with_its_cause(case):
    text, check, cause = BROKEN[case]
    with pytest.raises(FailedCheck, match=cause) as caught:
        read_record(text.encode())
    assert caught.value.check is check


def test_a_picture_is_not_a_record():
    with pytest.raises(FailedCheck, match="not Unicode text"):
        read_record(b"\x89PNG\r\n\x1a\n")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, len(TEXT)), st.binary(min_size=1, max_size=8))
def test_stray_bytes_are_refused_in_printable_words_or_leave_a_record(place, stray):
    data = TEXT.encode()
    try:
        outcome = read_record(data[:place] + stray + data[place:])["commitment"]
    except FailedCheck as failure:
        outcome = str(failure)
    assert outcome.isprintable()
