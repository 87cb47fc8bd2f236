import gzip

import networkx as nx
import pytest
from boards import graph6

import slidegroup as sg
from slidegroup.formats.sources import decode

TEXTS = [graph6(nx.gnp_random_graph(4 + seed % 27, 0.3, seed)) + "\n" for seed in range(60)]
TEXTS += ["Z\u00fcrich Bern\nBern Gen\u00e8ve\n", "3\u00d73\n", "1\u00a02\n", "\u00f1,\u00f6\n"]
TEXTS += [f"{first} caf\u00e9\n" for first in "#$+_\f\x1b"]
TEXTS += ["", "4x4", "\u00e9", "\u4e00 \u4e8c\n\u4e09 _", "\u263a \u2665\n\u2666 _"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_text_that_is_no_language_is_decoded_as_it_was_saved(encoding):
    assert [decode(text.encode(encoding)) for text in TEXTS] == TEXTS


@pytest.mark.parametrize("encoding", ["cp1250", "cp1252"])
def test_windows_encodings_are_read_only_where_they_agree(encoding):
    assert decode("Köln;München\n3\u00d73".encode(encoding)) == "Köln;München\n3\u00d73"
    with pytest.raises(sg.InputError, match=r"could be cp125.*UTF-8"):
        decode({"cp1250": "Łódź,Opole", "cp1252": "Genève,Bern"}[encoding].encode(encoding))


@pytest.mark.parametrize("lines", [1, 10, 1000])
def test_the_look_of_a_long_text_does_not_choose_its_encoding(lines):
    with pytest.raises(sg.InputError, match="save the file as UTF-8"):
        decode(("Poznań,Gdańsk\nWrocław,Kraków\nToruń,Płock\n" * lines).encode("cp1250"))


@pytest.mark.parametrize("suffix", ["g6", "g6.gz"])
@pytest.mark.parametrize("padding", range(3))
def test_a_character_may_straddle_two_reads_of_a_census(tmp_path, suffix, padding):
    data = ("#" * (1 + padding) + "\u4e00" * 30_000 + "\nC~\n").encode()
    (path := tmp_path / f"graphs.{suffix}").write_bytes(
        gzip.compress(data) if "gz" in suffix else data
    )
    assert [row["order"] for row in sg.census("graph", path)] == ["6"]
