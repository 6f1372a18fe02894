// A sheet: the home, or any other screen that shows no grid. The server says what is on it.

import { connection } from "../common/connection.js";
import { el } from "../common/dom.js";
import { FIELDS, Form } from "./fields.js";
import { PARTS } from "./parts.js";

/** @import { Section, Sheet } from "../types.js" */

const CONTROLS = "button:enabled, input, select";

export class SheetScreen {
  #columns = [el("div"), el("div")];
  root = el("div", { class: "sheet", tabindex: -1 }, ...this.#columns);
  #form = new Form(() => this.#draw(true));
  /** @type {Map<string, HTMLElement>} The sections on the page, by their content. */
  #drawn = new Map();
  #scene;

  /** @param {Sheet} scene */
  constructor(scene) {
    this.#scene = scene;
  }

  /** @param {Sheet} scene */
  show(scene) {
    const hasNewGame = scene.next && scene.next !== this.#scene.next;
    this.#scene = scene;
    this.#draw(false);
    if (hasNewGame) connection.send({ do: "open", subject: scene.next });
  }

  focus() {
    const first = document.body.matches(".by-keys") && this.root.querySelector(CONTROLS);
    (first instanceof HTMLElement ? first : this.root).focus({ preventScroll: true });
  }

  /**
   * Bring the page in line with the scene. A control that is made afresh keeps the focus.
   * @param {boolean} isAfresh Whether to remake even the sections that have not changed.
   */
  #draw(isAfresh) {
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    const before = isAfresh ? new Map() : this.#drawn;
    this.#drawn = new Map();
    this.#columns.forEach((column, index) => {
      const own = this.#scene.sections.filter((one) => Number(one.is_aside) === index);
      const wanted = own.map((one) => {
        const key = JSON.stringify(one);
        this.#drawn.set(key, before.get(key) ?? this.#section(one));
        return /** @type {HTMLElement} */ (this.#drawn.get(key));
      });
      for (const old of [...column.children]) if (!wanted.some((one) => one === old)) old.remove();
      wanted.forEach((one, at) => {
        if (column.children[at] !== one) column.insertBefore(one, column.children[at] ?? null);
      });
    });
    if (!focused || focused.isConnected) return;
    const controls = /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll(CONTROLS)]);
    controls.find((one) => nameOf(one) === nameOf(focused))?.focus({ preventScroll: true });
  }

  /** @param {Section} section */
  #section({ heading, parts }) {
    const drawn = parts.map((part) => (PARTS[part.kind] ?? FIELDS[part.kind])(part, this.#form));
    return el(
      "section",
      {},
      ...(heading ? [el("h2", { class: "eyebrow" }, heading)] : []),
      ...drawn,
    );
  }
}

/** @param {Element} control */
function nameOf(control) {
  const name = control.getAttribute("name");
  return name ? `${name} ${control.getAttribute("value")}` : control.textContent;
}
