from pathlib import Path

from dictemb.reports.side_by_side import Result, tables


def test_the_standard_sets_keep_their_rows_beside_a_note_on_mean10():
    result = Result(Path("model"), {"rg65": 80.0}, {"rg65": 1.0}, {"rg65": 65}, {}, {}, None)
    (table,) = tables([result], missing="mean", common=False, compose=False)
    assert [row[:3] for row in table.rows] == [["rg65", "65", "80.0"]]
    assert "could not be had: men_test, " in table.notes[-1]
