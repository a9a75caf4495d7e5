"""The functions, as a wheel installed them. Totals are from OEIS A000170 and A002562."""
import ctypes
import json
import logging
import os
import pickle
import random
import re
import subprocess
import sys
from itertools import islice, permutations
from pathlib import Path

import numpy
import pytest

import nqueens
from nqueens import _library, _listing

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD", ROOT / "build"))


def by_brute_force(allowed):
    n = len(allowed)
    return [columns for columns in permutations(range(n))
            if all(allowed[row][column] for row, column in enumerate(columns))
            and len({row + column for row, column in enumerate(columns)}) == n
            and len({row - column for row, column in enumerate(columns)}) == n]


def random_boards():
    draw = random.Random(1)
    return [[[draw.random() < 0.85 for _ in range(n)] for _ in range(n)]
            for n in [1, 4, 5, 6, 7] * 4]


def invent_journal(folder, n, total, *options):
    subprocess.run([BUILD / "tests/faults/invented_counts", str(n), "--engine=bitboard",
                    "--threads=1", "--shard=0/1", "--save", folder, *options],
                   env={"THIRDS": str(total), "WHOLES": "1"}, check=True)


def test_totals():
    assert [nqueens.count(n) for n in range(1, 10)] == [1, 0, 0, 2, 10, 4, 40, 92, 352]
    assert nqueens.count(numpy.int8(15)) == 2279184
    assert nqueens.count(15, unique=True, threads=3) == 285053
    assert nqueens.count(9, engine="naive", kernel="portable", memory=1 << 30) == 352


@pytest.mark.parametrize("allowed", random_boards())
def test_arrays_agree_with_brute_force(allowed):
    expected = by_brute_force(allowed)
    assert list(nqueens.solutions(allowed)) == expected
    squares = range(len(allowed))
    assert nqueens.table(allowed) == [[sum(each[row] == column for each in expected)
                                       for column in squares] for row in squares]
    assert [nqueens.table(allowed, row=row) for row in squares] == nqueens.table(allowed)
    array = numpy.array(allowed)
    for spelling in (allowed, array, array.astype(float), list(array), numpy.asfortranarray(array)):
        assert nqueens.count(spelling) == len(expected)
    assert nqueens.count(len(allowed), block=numpy.argwhere(~array)) == len(expected)


@pytest.mark.parametrize("queens", [[], [(0, 1)], [(0, 1), (1, 3), (3, 2)]])
def test_ones_that_may_be_queens_are_refused(queens):
    array = numpy.array([[(row, column) in queens for column in range(4)] for row in range(4)])
    for numbers in (array.astype(int).tolist(), array.astype(numpy.uint8), array.astype(float)):
        with pytest.raises(ValueError, match="place=.*True and False"):
            nqueens.count(numbers)
    for booleans in (array, array.tolist(), list(array), list(map(list, array))):
        assert nqueens.count(booleans) == 0


def test_ones_that_cannot_be_misread_are_allowed_squares():
    assert nqueens.count([[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]]) == 1
    assert nqueens.count([[1, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]) == 0


@pytest.mark.parametrize("place", [["b4", "d5"], [(4, 1), [3, 3]], "B4,\n d5",
                                   iter(["b4", (3, 3)])])
def test_squares_by_name_or_number(place):
    expected = [each for each in nqueens.solutions(8) if (each[4], each[3]) == (1, 3)]
    assert list(nqueens.solutions(8, place=place)) == expected != []


def test_lines_are_blocked_as_by_the_command():
    rising, falling = [(7 - i, i) for i in range(8)], [(i, i) for i in range(8)]
    for named, squares in [("a1-h8", rising), ("diagonals", rising + falling), ("", []),
                           (["a8-h1", (0, 3), "c1-c2"], falling + [(0, 3), (7, 2), (6, 2)])]:
        assert nqueens.table(8, block=named) == nqueens.table(8, block=squares)


@pytest.mark.parametrize("n, place, block", [
    (8, "b4", "c7,h1"), (9, "", "diagonals"), (4, "", "b4,d3,a2,c1"), (1, "", ""), (2, "", "a1")])
def test_the_board_in_the_commands_json_counts_the_same(n, place, block):
    options = [f"--{name}={text}" for name, text in [("place", place), ("block", block)] if text]
    said = json.loads(subprocess.check_output([BUILD / "nqueens", str(n), "--json", *options]))
    rows = said.get("board", ["." * n] * n)
    assert nqueens.count(rows) == nqueens.count(numpy.array(rows)) == int(said["count"])
    assert nqueens.table(rows) == nqueens.table(n, place=place, block=block)


def test_the_last_file_of_the_largest_board():
    columns = (*range(1, 32, 2), 2, 0, *range(6, 32, 2), 4)  # the classic construction
    others = [(row, column) for row, column in enumerate(columns) if column != 31]
    assert list(nqueens.solutions(32, place=[*others, "af17"])) == [columns]
    assert nqueens.count(32, place=others) == 1
    assert nqueens.count(32, place=others, block="af17") == 0


def test_queens_that_cannot_stand_leave_no_solution():
    assert nqueens.count(8, place=["a1", "h8"]) == nqueens.count(8, place="a1", block="a1") == 0


@pytest.mark.parametrize("board, arguments, cause", [
    (0, {}, "from 1 to 32, not 0"),
    (2**32 + 8, {}, "not 4294967304"),
    (8.0, {}, "not 8.0"),
    ("8", {}, "not '8'"),
    (True, {}, "not True"),
    (None, {}, "not None"),
    ([], {}, "the number of rows"),
    ([[1] * 33] * 33, {}, "not 33"),
    ([2, 4, 1, 3], {}, "the column of row 1, unless it is None, must be"),
    ([True, False], {}, "row 0 must be 2 booleans, or a column"),
    ([[1, 1], [1]], {}, "row 1 must be 2 booleans"),
    (numpy.ones((2, 2, 2)), {}, "row 0 must be 2 booleans"),
    ([[1, 2], [1, 1]], {}, "row 0 holds 2"),
    ([[1, 1], "11"], {}, "row 1 holds '1'"),
    (["....", "...", "....", "...."], {}, "has 3 squares, not 4"),
    (["..", ".?"], {}, "unexpected '.?'; a row is like"),
    ({"..", ".x"}, {}, "not a set"),
    (["a1", "b2", "c1", "b1"], {}, "one row"),
    (8, {"place": ["i1"]}, "place takes squares from a1 to h8, not 'i1'"),
    (8, {"place": ["a9"]}, "not 'a9'"),
    (8, {"place": "a1-h8"}, "not 'a1-h8'"),
    (8, {"block": "a1-b3"}, "'a1-b3'"),
    (8, {"block": "a1\0b3"}, "null character"),
    (8, {"block": [(-1, 0)]}, "(-1, 0) is not one"),
    (8, {"block": [(0, 1, 2)]}, "(0, 1, 2) is not one"),
    (8, {"place": (0, 1)}, "place takes a list of squares"),
    (8, {"block": 3}, "block takes a list of squares"),
    (8, {"place": ["a1"], "unique": True}, "all 8 symmetries"),
    (8, {"threads": 2**32 + 1}, "threads must be"),
    (8, {"memory": -1}, "memory"),
    (20, {"memory": 1}, "it needs"),
    (8, {"engine": "steam"}, "no engine has that name: 'steam'"),
    (8, {"kernel": "corn"}, "no kernel has that name: 'corn'"),
    (8, {"save": "a\0b"}, "null character"),
    (8, {"save": ""}, "no folder"),
    (8, {"progress": "yes"}, "progress must be"),
])
def test_bad_input_names_its_cause(board, arguments, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        nqueens.count(board, **arguments)


def test_the_other_functions_refuse_bad_input_when_called():
    with pytest.raises(ValueError, match="not 33"):
        nqueens.solutions(33)
    with pytest.raises(ValueError, match="all 8 symmetries"):
        nqueens.solutions(8, place="a1", unique=True)
    for row in (-1, 8):
        with pytest.raises(ValueError, match=f"row must be a whole number from 0 to 7, not {row}"):
            nqueens.table(8, row=row)
    with pytest.raises(ValueError, match="not nan"):
        nqueens.estimate(8, seconds=float("nan"))


def test_solutions_past_the_buffer_are_whole_and_in_order():
    found = list(nqueens.solutions(12))
    assert len(set(found)) == 14200 and found == sorted(found)
    assert len(list(nqueens.solutions(10, unique=True))) == 92
    assert len(list(nqueens.solutions(5, place="c3", unique=True))) == 1


@pytest.mark.parametrize("unique", [False, True])
def test_a_batch_goes_on_from_any_solution(unique, monkeypatch):
    expected = list(nqueens.solutions(9, unique=unique))
    monkeypatch.setattr(_listing, "LARGEST_BATCH", 1)
    assert list(nqueens.solutions(9, unique=unique)) == expected
    assert len(expected) == nqueens.count(9, unique=unique) > 1


def test_solutions_are_lazy_and_independent():
    first, second = nqueens.solutions(24), nqueens.solutions(24)
    assert list(islice(first, 3)) == list(islice(second, 3))
    nqueens.solutions(32, unique=True)  # whose check of the board must not begin to search


def test_random_solutions_are_the_commands_own():
    drawn = nqueens.random_solutions(11, 300, seed=5, place="b4", block="diagonals")
    written = subprocess.run(
        [BUILD / "nqueens", "list", "11", "--random", "300", "--seed", "5", "--place", "b4",
         "--block", "diagonals", "--format", "columns"], capture_output=True, text=True, check=True)
    assert drawn == [tuple(map(int, line.split())) for line in written.stdout.splitlines()]
    assert len(drawn) == 300


def test_random_solutions_reach_every_solution_and_differ_without_a_seed():
    assert set(nqueens.random_solutions(8, 3000, seed=0)) == set(nqueens.solutions(8))
    assert nqueens.random_solutions(12, 9) != nqueens.random_solutions(12, 9)
    assert nqueens.random_solutions(3, 5) == []


def test_random_solutions_leave_a_saved_count(tmp_path):
    assert (nqueens.random_solutions(12, 4, seed=1, save=tmp_path)
            == nqueens.random_solutions(12, 4, seed=1))
    assert subprocess.check_output([BUILD / "nqueens", "merge", tmp_path]) == b"14200\n"


@pytest.mark.parametrize("draws", [0, 10**7 + 1, 2.5, True])
def test_a_bad_number_of_draws_is_refused(draws):
    with pytest.raises(ValueError, match="draws must be a whole number from 1 to 10000000"):
        nqueens.random_solutions(30, draws)


def test_an_estimate_is_in_hours():
    estimate = nqueens.estimate(19, threads=100, seconds=0.1)
    assert (estimate.engine, estimate.threads) == ("split", 100)
    assert estimate.core_hours > 2 * estimate.wall_hours > 0
    assert 0 < estimate.core_hours < 1 < estimate.doubt


def test_an_estimate_has_the_solutions_beside_its_tuple():
    estimate = pickle.loads(pickle.dumps(nqueens.estimate(16, seconds=0.1)))
    *_, threads, engine, kernel = estimate
    assert (len(estimate), engine) == (7, estimate.engine)
    assert abs(estimate.solutions - 14772512) <= 6 * estimate.solutions_error < 14772512 / 2
    assert f"solutions={estimate.solutions}," in repr(estimate)


def test_an_approximation_follows_its_seed_and_is_near_the_count():
    first, again, other = (nqueens.approximate(14, seconds=0.05, threads=1, seed=seed)
                           for seed in (1, 1, 2))
    assert first == again != other and not first.is_thin
    assert abs(first.solutions - 365596) <= 6 * first.solutions_error < 365596 / 2
    assert len(first.by_colour) == 15 and sum(first.by_colour) == pytest.approx(first.solutions)


@pytest.mark.parametrize("folder", ["~/q", Path("~/q")])
def test_a_tilde_is_the_home_folder(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "home").mkdir()
    assert nqueens.count(8, save=folder) == 92
    assert os.listdir() == ["home"] and os.listdir("home/q")


def test_a_saved_count_resumes_and_keeps_other_counts_out(tmp_path, caplog):
    folder = tmp_path / "königin 9"
    assert nqueens.count(9, save=folder) == 352
    with next(folder.iterdir()).open("a") as journal:
        journal.write("damage\n")
    with caplog.at_level(logging.INFO, "nqueens"):
        assert nqueens.count(9, save=str(folder)) == 352
    assert "corrupt line" in caplog.text
    with pytest.raises(ValueError, match="königin 9"):
        nqueens.count(10, save=folder)


def test_a_folder_that_cannot_be_made_is_an_os_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match="file/folder"):
        nqueens.count(8, save=tmp_path / "file/folder")


def test_a_total_past_64_bits_is_exact():
    assert int(_library.Uint128(low=2**64 - 1, high=5)) == 6 * 2**64 - 1
    table = _library.Table(total=_library.Uint128(high=6))
    table.through[1][0] = _library.Uint128(low=2**64 - 1, high=5)
    assert table.rows(2) == [[0, 0], [6 * 2**64 - 1, 0]]


def test_a_wrong_total_has_an_exception_of_its_own(tmp_path):
    invent_journal(tmp_path, 12, 14208)
    with pytest.raises(nqueens.CheckFailed, match="14200"):
        nqueens.count(12, save=tmp_path)


def test_a_total_far_from_the_estimate_is_withheld(tmp_path):
    invent_journal(tmp_path, 14, 800000, "--block=diagonals")
    with pytest.raises(nqueens.CheckFailed, match="estimate"):
        nqueens.count(14, block="diagonals", save=tmp_path)


def test_a_board_may_be_its_columns():
    assert [nqueens.count(solution) for solution in nqueens.solutions(6)] == [1] * 4
    assert nqueens.count([0] + [None] * 7) == nqueens.count(8, place="a8") == 4
    assert nqueens.count(numpy.array([1, 3, 0, 2])) == 1
    assert nqueens.count((0, 1, None, None)) == 0
    assert list(nqueens.solutions([1, None, None, None])) == [(1, 3, 0, 2)]


def test_a_double_check_counts_with_two_engines(caplog):
    with caplog.at_level("INFO", "nqueens"):
        assert nqueens.count(8, place=["b4", "d5"], double_check=True) == 2
    assert "split and vector agree" in caplog.text
    assert nqueens.table(5, double_check=True) == nqueens.table(5)
    with pytest.raises(ValueError, match="leave out the engine"):
        nqueens.count(8, engine="naive", double_check=True)


def test_a_disputed_total_is_withheld(tmp_path):
    board = {"board": 13, "block": "diagonals", "engine": "bitboard", "save": tmp_path / "count"}
    assert nqueens.count(**board) == 2080
    subprocess.run([BUILD / "tests/faults/wrong_recount", "audit", tmp_path / "count", "--save",
                    tmp_path / "audit"], check=False)
    with pytest.raises(nqueens.CheckFailed, match="DISPUTED"):
        nqueens.count(**board)


def test_progress_ends_at_one():
    heard = []
    nqueens.count(8, progress=heard.append)
    assert (heard[-1].fraction, heard[-1].seconds_left) == (1, 0)


def test_progress_as_a_bar(capsys):
    assert nqueens.count(8, progress=True) == 92
    assert "100%" in capsys.readouterr().err


def test_a_bar_without_tqdm_is_a_warning(monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm.auto", None)
    with pytest.warns(UserWarning, match="tqdm"):
        assert nqueens.count(8, progress=True) == 92


def test_the_declarations_match_the_header(tmp_path):
    claims = [f"NQ_{status.name} == {status.value}" for status in _library.Status]
    claims += [f"NQ_MAX_N == {_library.MAX_N}", f"NQ_MAX_THREADS == {_library.MAX_THREADS}",
               f"NQ_ALL_ROWS == {_library.ALL_ROWS}", f"NQ_MAX_DRAWS == {_library.MAX_DRAWS}"]
    for struct in ctypes.Structure.__subclasses__():
        if struct.__module__ == _library.__name__:
            name = "nq_" + struct.__name__.lower()
            for field, _ in struct._fields_:
                place = getattr(struct, field)
                claims += [f"offsetof({name}, {field}) == {place.offset}",
                           f"sizeof(({name} *)0)->{field} == {place.size}"]
    assert "offsetof(nq_options, size) == 0" in claims
    (tmp_path / "claims.c").write_text("".join(f'_Static_assert({c}, "");\n' for c in claims))
    subprocess.run(["cc", "-fsyntax-only", "-include", ROOT / "src/nqueens.h",
                    tmp_path / "claims.c"], check=True)
