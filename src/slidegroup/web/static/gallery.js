// The gallery.

import { html, picture, subscripted } from "./dom.js";

/** `addressOf` gives the link of a card. */
export function galleryView({ sections }, addressOf) {
  const parts = sections.map((section) => gallerySection(section, addressOf));
  return html("div", { class: "gallery" }, ...parts);
}

function gallerySection({ heading, rule, puzzles }, addressOf) {
  const links = puzzles.map((puzzle) => {
    const image = picture(puzzle.svg);
    image.setAttribute("aria-hidden", "true");
    const name = html("span", {}, ...subscripted(puzzle.title));
    // The puzzle's own page has the rest of its rule.
    const own = puzzle.rule && html("small", {}, puzzle.rule.split(/(?<=\.) /)[0]);
    return html("a", { class: "card", href: addressOf(puzzle) }, image, name, own);
  });
  const title = html("h2", {}, ...subscripted(heading));
  const cards = html("div", { class: "cards" }, ...links);
  const section = html("section", {}, title, html("p", {}, rule), cards);
  section.style.setProperty("--cards", links.length);
  return section;
}
