// The buttons at the top: the gallery, the link, the theme, and the view for a lecture.

import { copyButton, html, icon, iconButton } from "./dom.js";

const THEME_KEY = "slidegroup-theme";

export function fillHeader(header) {
  const { dataset, classList } = document.body;
  dataset.theme = localStorage.getItem(THEME_KEY) ?? "";

  function switchTheme() {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = dataset.theme ? "" : usual === "dark" ? "light" : "dark";
    localStorage.setItem(THEME_KEY, dataset.theme);
  }

  const lecture = iconButton("lecture", "Lecture view", () => {
    lecture.setAttribute("aria-pressed", classList.toggle("lecture"));
  });
  lecture.setAttribute("aria-pressed", false);
  lecture.classList.add("in-play", "wide-only");
  const share = copyButton("link", "Copy a link to this game", () => location.href);
  share.classList.add("in-play");
  const label = html("span", { class: "wide-only" }, "Puzzles");
  const attributes = { class: "button in-play", href: "#", "aria-label": "Puzzles" };
  const gallery = html("a", attributes, icon("gallery"), label);
  const theme = iconButton("theme", "Switch between light and dark", switchTheme);
  header.append(html("nav", {}, share, theme, lecture, gallery));
}
