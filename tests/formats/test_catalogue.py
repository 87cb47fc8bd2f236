import slidegroup as sg


def test_every_listed_name_is_a_puzzle(cli):
    names = [answer["name"] for answer in cli("puzzles", "--json").answers]
    assert len({sg.read_puzzle(name).name for name in names}) == len(names) > 50


def test_the_text_has_each_family(cli):
    text = cli("puzzles").out
    assert all(word in text for word in ("m13-dual", "swap:cube", "graph:theta0", "FILE.toml"))
