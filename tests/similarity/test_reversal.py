import pytest

from memcheck.similarity.reversal import reverses


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("We decided to use MySQL for orders.", "Actually, we decided to use Postgres for orders."),
        ("We decided to keep the ledger in Excel.", "Forget what I said about Excel."),
        ("Ship the parcels with DHL.", "Ship the parcels with UPS instead of DHL."),
        ("Always print labels in Welsh.", "Forget the Welsh labels."),
        ("Always round the totals.", "Never round the totals."),
        ("以后发货都用顺丰。", "以后发货改用京东。"),
        ("以后每周五都要发周报。", "周五的周报以后不再发了。"),
    ],
)
def test_a_change_of_mind_reverses(earlier, later):
    assert reverses(later, earlier)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Never bake on Mondays.", "Bake with rye instead of wheat."),
        ("Use Excel for the sales ledger.", "Print the sales ledger weekly instead of monthly."),
        ("Ship with UPS instead of DHL.", "Ship with UPS instead of DHL."),
        ("Never bake on Mondays.", "Cancel the bake."),
        ("Always wipe the scales before weighing.", "Don't forget to wipe the scales."),
        ("I dislike olives.", "I dislike capers."),
        ("包装用纸袋。", "包装标签改用A6贴纸。"),
        ("以后出货前一律先称重。", "别忘了出货前先称重。"),
    ],
)
def test_another_matter_or_a_reminder_does_not(earlier, later):
    assert not reverses(later, earlier)
