// Making elements. Strings always go in as text, so a name can never become markup.

const SVG = "http://www.w3.org/2000/svg";

const ICONS = {
  first: "M6 5v14M18 6l-8 6 8 6z",
  undo: "M9 14 4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  redo: "m15 14 5-5-5-5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  last: "M18 5v14M6 6l8 6-8 6z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  done: "m5 13 4 4L19 7",
  close: "M6 6l12 12M18 6 6 18",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  theme: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M12 8h6M12 12h8M12 16h6",
  lecture: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  gallery: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
};

/** An HTML element. An attribute named `onclick` or the like is a listener. */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children);
}

/** The element for one of the library's own pictures, which escape every name. */
export function picture(markup) {
  const parsed = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  parsed.querySelector("title")?.remove();
  parsed.classList.add("picture");
  return document.adoptNode(parsed);
}

export function icon(name) {
  const attributes = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

export function iconButton(name, label, onclick) {
  return button(icon(name), onclick, { class: "plain", title: label, "aria-label": label });
}

/** `onchange` is told whether it is ticked. */
export function checkbox(label, onchange) {
  const input = html("input", { type: "checkbox", onchange: () => onchange(input.checked) });
  return { element: html("label", { class: "switch" }, input, label), input };
}

/** A menu of `options`, each a value and its label. */
export function menu(label, options, attributes = {}) {
  const items = options.map(([value, text]) => html("option", { value }, text));
  return html("select", { "aria-label": label, ...attributes }, ...items);
}

export function card(title, ...children) {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(element, enabled) {
  element.setAttribute("aria-disabled", !enabled);
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** "S4 x C3^2" as it would be printed, with subscripts and powers. */
export function subscripted(name) {
  // Splitting gives plain text, a subscript and a power in turn; one of the last two is undefined.
  const tags = [null, "sub", "sup"];
  return name
    .replaceAll(" x ", " × ")
    .split(/(?<=\b[ACDKMQS])(\d+(?:,\d+)?)\b|(?<=[\d)])\^(\d+)/)
    .map((part, index) => (part && tags[index % 3] ? html(tags[index % 3], {}, part) : part))
    .filter(Boolean);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.filter((child) => child != null && child !== false));
  return element;
}
