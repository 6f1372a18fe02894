// An arena or a tournament: the member's part in it, its games under way, and its table.

import { connection } from "../common/connection.js";
import { el, paragraphs } from "../common/dom.js";
import { Buttons } from "../common/notices.js";
import { say } from "../common/words.js";
import { entry, fill } from "./menu.js";

/** @import { EventScene } from "../types.js" */

export class EventScreen {
  #news = el("div", { role: "status" });
  #buttons = new Buttons();
  #games = el("section");
  #tables = el("section");
  #next;

  /** @param {EventScene} scene */
  constructor(scene) {
    this.#next = scene.next;
    const top = el("section", {}, this.#news, this.#buttons.root);
    this.root = el("div", { class: "sheet" }, top, this.#games, this.#tables);
  }

  /** @param {EventScene} scene */
  show({ lines, buttons, games, tables, next }) {
    if (this.#news.textContent !== lines.join("")) this.#news.replaceChildren(...paragraphs(lines));
    this.#buttons.show(buttons);
    fill(this.#games, say("gamesUnderWay"), games.map(entry));
    const filled = Object.entries(tables).filter(([, rows]) => rows.length);
    this.#tables.replaceChildren(
      ...filled.flatMap(([heading, rows]) => [el("h2", {}, heading), table(rows)]),
    );
    if (next && next !== this.#next) connection.send({ do: "open", subject: next });
    this.#next = next;
  }

  focus() {
    this.#buttons.focus();
  }
}

/** @param {string[][]} rows */
function table(rows) {
  const lines = rows.map((cells) => el("tr", {}, ...cells.map((cell) => el("td", {}, cell))));
  return el("table", { class: "card" }, el("tbody", {}, ...lines));
}
