// One question at a time, with a place on the page for its progress, its failure or its news.

import { button, html } from "./dom.js";

export class Task {
  element = html("div", { class: "task", "aria-live": "polite" });
  /** The error of the last question, if it had one. */
  failure = null;
  #running = null;
  #closed;

  /** Whatever is running is cancelled when the signal `closed` is aborted. */
  constructor(closed) {
    this.#closed = closed;
    closed?.addEventListener("abort", () => this.cancel());
  }

  get isRunning() {
    return this.#running !== null;
  }

  /**
   * `question` takes a `signal` and `onprogress`. Returns its answer, or null if it failed, was
   * cancelled, or was overtaken by another. A failure is scrolled to, unless nobody `asked`.
   */
  async run(label, question, { asked = true } = {}) {
    this.cancel();
    if (this.#closed?.aborted) return null;
    this.#running = new AbortController();
    const { signal } = this.#running;
    try {
      const answer = await question({ signal, onprogress: this.#progress(label, signal, asked) });
      signal.throwIfAborted();
      this.cancel();
      return answer;
    } catch (error) {
      if (signal.aborted) return null;
      this.cancel();
      this.failure = error;
      if (asked) this.fail(error.message);
      else this.tell("error", error.message);
      return null;
    }
  }

  cancel() {
    this.#running?.abort();
    this.#running = this.failure = null;
    this.element.replaceChildren();
  }

  tell(kind, ...content) {
    const role = kind === "error" ? "alert" : null;
    this.element.replaceChildren(html("div", { class: `message ${kind}`, role }, ...content));
  }

  fail(message) {
    this.tell("error", message);
    this.element.scrollIntoView({ block: "nearest" });
  }

  #progress(label, signal, asked) {
    const bar = html("progress", { "aria-label": label });
    const detail = html("small", { "aria-live": "off" });
    const stop = button("Cancel", () => this.cancel());
    return ({ progress, share }) => {
      if (signal.aborted) return;
      const kind = asked ? "working asked" : "working";
      if (!bar.parentNode) this.tell(kind, html("span", {}, `${label}…`), stop, bar, detail);
      detail.textContent = progress;
      if (share === null) bar.removeAttribute("value");
      else bar.value = share;
    };
  }
}
