"""A picture cut into tiles, by the command or by dropping it on the page."""

import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

import slidegroup as sg
from slidegroup.web import photos
from web.browsing import expect, press, type_keys, visit

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def saved(image, kind="PNG", **options):
    image.save(written := BytesIO(), kind, **options)
    return written.getvalue()


def quarters():
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, WHITE])
    return image.resize((200, 200), Image.Resampling.NEAREST)


def rounded(pixel):
    return tuple(255 * (part > 127) for part in pixel[:3])


def colours_on(page, *cells):
    page.locator(".frame image").evaluate("(image) => image.decode()")
    shot = Image.open(BytesIO(page.screenshot()))
    boxes = [page.locator(f'[data-cell="{cell - 1}"]').bounding_box() for cell in cells]
    return [
        rounded(shot.getpixel((b["x"] + b["width"] / 2, b["y"] + b["height"] / 2))) for b in boxes
    ]


def drop(page, name, content):
    """`content` is bytes, or a number of them."""
    page.evaluate(
        """([name, content]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(content)], name));
            const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
            if (document.querySelector("h1").dispatchEvent(drop)) throw new Error("left the page");
        }""",
        [name, content if isinstance(content, int) else list(content)],
    )


def test_the_command_cuts_a_picture_as_the_goal_has_the_tiles(cli, page, tmp_path):
    (file := tmp_path / "photo.txt").write_bytes(saved(quarters()))
    options = "--goal", "blank-first", "--picture", file, "--export", tmp_path / "x.html"
    assert cli("play", "2x2", *options).status == 0
    page.goto((tmp_path / "x.html").as_uri())
    assert colours_on(page, 2, 3) == [GREEN, BLUE]
    type_keys(page, "L")
    assert colours_on(page, 1, 3) == [GREEN, BLUE]
    with sg.serve("2x2", picture=file, port=0) as server:
        visit(page, server, server.url.partition("#")[2])
        assert colours_on(page, 1, 2, 3) == [RED, GREEN, BLUE]
        visit(page, server, puzzle="8")
        expect(page.locator("image")).to_have_count(0)


def test_a_dropped_picture_is_cut_and_any_other_file_gets_a_message(page, server):
    visit(page, server, puzzle="2x2")
    drop(page, "photo.png", saved(quarters()))
    expect(page.locator(".goal use")).to_have_count(3)
    type_keys(page, "D")
    assert colours_on(page, 1, 3, 4) == [RED, BLUE, GREEN]
    for name, content, words in (
        ("<b>notes</b>.png", b"Dear reader", "<b>notes</b>.png is not a picture"),
        ("film.png", photos.MOST_BYTES + 1, "the limit is 20 MB"),
        ("map.png", saved(Image.new("1", (8000, 7501))), "the limit is 60 megapixels"),
    ):
        drop(page, name, content)
        expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.locator(".frame use")).to_have_count(3)
    press(page, "Remove it")
    expect(page.locator("use")).to_have_count(0)
    visit(page, server, puzzle="board:a a/b _")
    drop(page, "photo.png", saved(quarters()))
    expect(page.get_by_role("alert")).to_contain_text("tiles that all differ")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a picture"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (saved(quarters(), "JPEG")[:700], "damaged"),
        (saved(Image.new("1", (8000, 7501))), "the limit is 60,000,000"),
        (saved(Image.new("1", (14_000, 14_000))), "limit of 60,000,000"),
        (photos.MOST_BYTES + 1, "the limit is 20,000,000"),
        (None, "no file"),
    ],
    ids=range(7),
)
def test_the_command_refuses_what_is_no_picture_or_too_large(cli, tmp_path, content, words):
    file = tmp_path / "photo.png"
    if content is not None:
        file.write_bytes(bytes(content))
    outcome = cli("play", "8", "--picture", file, "--export", tmp_path / "x.html")
    assert outcome.status == 2 and words in outcome.err and "photo.png" in outcome.err
    assert not (tmp_path / "x.html").exists()


def test_a_picture_needs_a_puzzle_of_different_tiles_and_is_not_overwritten(cli, tmp_path):
    (file := tmp_path / "photo.png").write_bytes(content := saved(quarters()))
    for arguments, words in (
        ((), "need a puzzle"),
        (("board:a a/b _", "--export", tmp_path / "x.html"), "all differ"),
        (("8", "--export", file), "would overwrite"),
    ):
        assert words in cli("play", *arguments, "--picture", file).err
    assert file.read_bytes() == content


def test_a_picture_as_any_camera_saves_it_is_upright_and_tells_nothing_else(tmp_path):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Secret"})
    grey = Image.new("I;16", (8, 8), 20_000)
    for content, corner in (
        (saved(quarters().resize((1500, 1500)), "JPEG", exif=exif), BLUE),
        (saved(quarters().convert("CMYK"), "JPEG"), RED),
        (saved(quarters().convert("P"), "GIF"), RED),
        (saved(grey), (0, 0, 0)),
    ):
        (file := tmp_path / "photo").write_bytes(content)
        data = b64decode(re.search(r'webp;base64,([^"]+)', sg.playable_html("8", picture=file))[1])
        image = Image.open(BytesIO(data))
        assert rounded(image.getpixel((2, 2))) == corner
        assert max(image.size) <= 1400 and b"Secret" not in data
