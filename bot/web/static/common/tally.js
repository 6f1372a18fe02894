// A row of figures, each over its label.

import { el, setText } from "./dom.js";

export class Tally {
  root = el("dl", { class: "tally" });

  /** @param {Record<string, string>} figures By label. */
  show(figures) {
    const entries = Object.entries(figures);
    if (entries.length !== this.root.children.length) {
      this.root.replaceChildren(...entries.map(() => el("div", {}, el("dt"), el("dd"))));
    }
    const parts = this.root.querySelectorAll("dt, dd");
    entries.flat().forEach((text, n) => {
      setText(/** @type {HTMLElement} */ (parts[n]), text);
    });
  }
}
