// Sonar's counts, in the margins of a grid. Each square is described by its row's and its column's.

import { el, setText } from "../common/dom.js";
import { say } from "../common/words.js";

/** @import { Chart, Count } from "./chart.js" */

export class Counts {
  #letters;
  #rows;
  #columns;

  /**
   * @param {string[]} letters
   * @param {HTMLElement[]} cells The grid's squares, in reading order.
   */
  constructor(letters, cells) {
    const { length } = letters;
    const figures = (/** @type {string} */ name) =>
      letters.map((_, line) => el("b", { id: `${name}-${line}`, role: "img" }));
    this.#letters = letters;
    this.#rows = figures("row");
    this.#columns = figures("column");
    this.margins = [
      el("div", { class: "counts of-rows" }, ...this.#rows),
      el("div", { class: "counts of-columns" }, ...this.#columns),
    ];
    cells.forEach((cell, square) => {
      const [row, column] = [Math.floor(square / length), square % length];
      cell.setAttribute("aria-describedby", `row-${row} column-${column}`);
    });
  }

  /** @param {NonNullable<Chart["counts"]>} counts */
  draw({ rows, columns }) {
    this.#letters.forEach((letter, line) => {
      drawCount(this.#rows[line], rows[line], "rowCount", String(line + 1));
      drawCount(this.#columns[line], columns[line], "columnCount", letter);
    });
  }
}

/**
 * @param {HTMLElement} element
 * @param {Count} count
 * @param {string} sentence The name of the words that read it out.
 * @param {string} line
 */
function drawCount(element, { total, left }, sentence, line) {
  const label = say(sentence, { line, left: String(left), total: String(total) });
  if (element.title === label) return;
  element.title = label;
  element.setAttribute("aria-label", label);
  element.classList.toggle("finished", left === 0);
  setText(element, String(total));
}
