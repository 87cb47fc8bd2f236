// A picture cut into the tiles. Its limits are those of photos.py.

import { button, card, checkbox, html, picture, svg } from "./dom.js";
import { whereabouts } from "./game.js";
import { tabRecord } from "./storage.js";

const MOST_PHOTO_BYTES = 20_000_000;
const MOST_PHOTO_PIXELS = 60_000_000;
const LONGEST_SIDE = 1400;

/** The tab keeps a picture that is chosen, or that none is wanted, in place of the `given` one. */
export function photoCard(session, given, about) {
  const { game, player, host, closed } = session;
  const { board } = game;
  const { image } = player.view;
  const task = session.newTask();
  // Two exported files of one puzzle may have come with different pictures.
  const chosen = tabRecord(`picture-${board.id}-${given?.length ?? 0}`);
  const onchange = () => take(chooser.files[0]).then(() => (chooser.value = ""));
  const chooser = html("input", { type: "file", accept: "image/*", hidden: "", onchange });
  const remove = button("Remove it", () => choose(null));
  const names = checkbox("Show the tiles' names", (on) => image.classList.toggle("unnamed", !on));
  names.input.checked = true;

  function show(url) {
    session.picture = url;
    cutInto(image, board, url);
    about.showGoal(url && (() => cutInto(picture(board.svg), board, url)));
    remove.hidden = names.element.hidden = !url;
  }

  async function take(file) {
    if (!file) return;
    if (board.hasAlikeTiles) {
      return task.fail("A picture needs tiles that all differ, and this goal has some alike.");
    }
    const url = await task.run("Reading the picture", () => readPhoto(file));
    if (url) choose(url);
  }

  function choose(url) {
    show(url);
    if (chosen.set(url) || !url) return;
    task.tell("news", "This browser has no room to keep the picture through a reload.");
  }

  onFileDrop(host, take, closed);
  player.news.append(task.element);
  const first = chosen.get() === undefined ? given : chosen.get();
  show((!board.hasAlikeTiles && first) || null);
  const open = button("Choose a picture", () => chooser.click());
  const element = card(
    "Picture",
    html("small", {}, "Drop one on the page, and it is cut into the tiles."),
    html("div", { class: "row" }, open, remove, chooser),
    names.element,
  );
  element.classList.add("photo");
  element.hidden = board.hasAlikeTiles;
  return element;
}

/** Left alone, a browser would leave the page to show the file. */
export function onFileDrop(host, take, signal) {
  const listener = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") take(event.dataTransfer.files[0]);
  };
  for (const type of ["dragover", "drop"]) host.addEventListener(type, listener, { signal });
}

async function readPhoto(file) {
  const tooLarge = (limit) => new Error(`${file.name} is too large: the limit is ${limit}.`);
  if (file.size > MOST_PHOTO_BYTES) throw tooLarge(`${MOST_PHOTO_BYTES / 1e6} MB`);
  const bitmap = await createImageBitmap(file).catch(() => {
    const kinds = "a PNG, JPEG, GIF, WebP, AVIF or BMP file";
    throw new Error(`${file.name} is not a picture, or is damaged. Choose ${kinds}.`);
  });
  const { width, height } = bitmap;
  if (width * height > MOST_PHOTO_PIXELS) throw tooLarge(`${MOST_PHOTO_PIXELS / 1e6} megapixels`);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
  const canvas = html("canvas", size);
  canvas.getContext("2d").drawImage(bitmap, 0, 0, size.width, size.height);
  return canvas.toDataURL("image/webp");
}

/** Each piece shows the part of the picture that lies where the goal has it. Null takes it off. */
function cutInto(image, { goal, poses, wanted }, url) {
  for (const old of image.querySelectorAll(".cutting")) old.remove();
  image.classList.toggle("cut", url !== null);
  if (!url) return image;
  // A notebook may have many boards, each with its own copy of this code.
  const id = `photo-${Math.random().toString(36).slice(2)}`;
  const [x, y, width, height] = image.getAttribute("viewBox").split(" ");
  const frame = { x, y, width, height, preserveAspectRatio: "xMidYMid slice" };
  image.prepend(svg("defs", { class: "cutting" }, svg("image", { id, href: url, ...frame })));
  const homes = whereabouts(goal.tiles);
  for (const piece of image.querySelectorAll(".piece")) {
    const home = homes[piece.dataset.piece];
    const [across, down, angle, shows] = poses[home];
    if (!shows || wanted.points[home] === null) continue;
    const clip = svg("clipPath", { id: `${id}-${home}` }, piece.firstElementChild.cloneNode());
    const transform = `rotate(${-angle}) translate(${-across},${-down})`;
    const part = svg("use", { href: `#${id}`, transform });
    const cutting = svg("g", { class: "cutting", "clip-path": `url(#${clip.id})` }, clip, part);
    piece.insertBefore(cutting, piece.querySelector(":scope > text"));
  }
  return image;
}
