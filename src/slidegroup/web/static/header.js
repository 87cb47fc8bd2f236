// The buttons at the top: the gallery, the link, the theme, and the view for a lecture.

import { copyButton } from "./copying.js";
import { html, icon, iconButton } from "./dom.js";
import { keepText, recalledText, setting } from "./storage.js";

export function fillHeader(header) {
  const [share, lecture, gallery] = [shareButton(), lectureButton(), galleryLink("#")];
  for (const control of [share, lecture, gallery]) control.classList.add("in-play");
  header.append(html("nav", {}, share, themeButton(), lecture, gallery));
}

export function shareButton() {
  return copyButton("link", "Copy a link to this game", () => location.href);
}

export function galleryLink(href) {
  const label = html("span", { class: "wide-only" }, "Puzzles");
  return html("a", { class: "button", href, "aria-label": "Puzzles" }, icon("gallery"), label);
}

export function themeButton() {
  const { dataset } = document.body;
  dataset.theme = recalledText("theme") ?? "";
  return iconButton("theme", "Switch between light and dark", () => {
    const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
    dataset.theme = dataset.theme ? "" : other;
    keepText("theme", dataset.theme);
  });
}

function lectureButton() {
  const saved = setting("lecture");
  const show = (on) => {
    document.body.classList.toggle("lecture", on);
    control.setAttribute("aria-pressed", on);
  };
  const control = iconButton("lecture", "Lecture view", () => {
    saved.set(!saved.get());
    show(saved.get());
  });
  control.classList.add("wide-only");
  show(saved.get() === true);
  return control;
}
