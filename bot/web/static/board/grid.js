// One grid on the page. It draws what it is given, says which square was chosen, and knows no rules.

import { el, setAttribute, setText } from "../common/dom.js";
import { percentOf, say } from "../common/words.js";
import { nameOf, squaresOf } from "./chart.js";
import { Counts } from "./counts.js";

/** @import { Chart } from "./chart.js" */
/** @import { Heat, Rules, Waters } from "../types.js" */

/**
 * @typedef {object} Extras What lies on top of a chart.
 * @property {number[]} [latest] The latest shots.
 * @property {number[]} [pending] Shots that have yet to be answered.
 * @property {number[]} [picked] Squares picked for a salvo.
 * @property {number[]} [marked] Squares that the member has marked as water.
 * @property {number[]} [clash]
 * @property {Heat | null} [heat]
 * @property {number | null} [held] The ship that is lifted, by its place in the chart's ships.
 */

/** @type {Record<string, [right: number, down: number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** @type {typeof ARROWS} */
const JUMPS = { ...ARROWS, Home: [-99, 0], End: [99, 0], PageUp: [0, -99], PageDown: [0, 99] };
const FLAGS = /** @type {const} */ (["latest", "pending", "picked", "marked", "clash"]);

export class Grid {
  /** The square that the keys are on. It is the grid's one tab stop. */
  cursor = 0;
  /** @type {(square: number, isByKey: boolean) => void} */
  onChoose = () => {};

  #rules;
  #face = el("i", { class: "face", hidden: true });
  #caption = el("h2");
  #roster = el("div", { class: "roster", "aria-hidden": "true" });
  #fleet = el("div", { class: "fleet", "aria-hidden": "true" });
  #cells;
  /** @type {string[]} What each square shows, so that a draw touches only those that change. */
  #drawn = [];
  #grid;
  /** @type {Counts | null} */
  #counts = null;

  /** @param {Rules} rules */
  constructor(rules) {
    const { size, letters } = rules;
    this.#rules = rules;
    this.#cells = Array.from({ length: size * size }, (_, square) =>
      el("div", { role: "gridcell", tabindex: square ? -1 : 0 }),
    );
    const rows = letters.map((_, row) =>
      el("div", { role: "row" }, ...this.#cells.slice(row * size, (row + 1) * size)),
    );
    this.#grid = el("div", { role: "grid" }, ...rows);
    this.sea = el("div", { class: "sea" }, el("div", { class: "swell" }), this.#grid, this.#fleet);
    /** @type {(name: string, labels: string[]) => HTMLElement} */
    const edge = (name, labels) =>
      el("div", { class: name, "aria-hidden": "true" }, ...labels.map((one) => el("b", {}, one)));
    const numbers = letters.map((_, row) => String(row + 1));
    const board = el("div", { class: "board" }, edge("letters", letters), edge("numbers", numbers));
    board.append(this.sea);
    const panel = el(
      "div",
      { class: "panel" },
      el("header", {}, this.#face, this.#caption, this.#roster),
      board,
    );
    this.root = el("div", { class: "waters" }, panel);
    this.root.style.setProperty("--size", String(size));
    const squares = rules.kinds.reduce((sum, kind) => sum + kind.length, 0);
    this.root.style.setProperty("--fleet-squares", String(squares));
    this.#roster.append(...rules.kinds.map((_, kind) => this.#sprite(el("i"), kind)));

    this.#cells.forEach((cell, square) => {
      cell.addEventListener("click", () => this.onChoose(square, false));
      cell.addEventListener("focus", () => this.#moveTabStop(square));
    });
  }

  /**
   * @param {Waters} waters
   * @param {number} side Whose fleet lies here, which decides its colour.
   */
  label({ name, caption, face }, side) {
    setAttribute(this.#grid, "aria-label", name);
    setAttribute(this.root, "data-side", String(side));
    setText(this.#caption, caption);
    showFace(this.#face, face);
  }

  /**
   * @param {Chart} chart
   * @param {Extras} extras
   */
  draw({ marks, ships, counts }, extras = {}) {
    const rules = this.#rules;
    const { heat } = extras;
    const hottest = Math.max(...(heat?.chances ?? [1]));
    /** @type {string[]} */
    const shipNames = [];
    for (const ship of ships) {
      for (const square of squaresOf(ship, rules)) shipNames[square] = rules.kinds[ship.kind].name;
    }
    this.#cells.forEach((cell, square) => {
      const mark = marks[square];
      const chance = heat && mark === "untried" ? (heat.chances[square] ?? null) : null;
      /** @type {string[]} */
      const looks = FLAGS.filter((flag) => extras[flag]?.includes(square));
      if (chance === 0) looks.push("cold");
      if (heat?.best.includes(square)) looks.push("best");
      if (heat?.chosen === square) looks.push("chosen");
      const className = [mark, ...looks].join(" ");
      const drawn = `${className} ${shipNames[square]} ${chance}`;
      if (this.#drawn[square] === drawn) return;
      this.#drawn[square] = drawn;
      const words = [
        nameOf(square, rules),
        shipNames[square],
        shipNames[square] && mark === "untried" ? "" : say(mark),
        looks.includes("picked") && say("picked"),
        looks.includes("marked") && say("marked"),
        looks.includes("clash") && say("clash"),
        chance !== null && `${percentOf(chance)}%`,
      ];
      cell.className = className;
      cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
      if (chance) {
        cell.dataset.chance = percentOf(chance);
        cell.style.setProperty("--heat", (chance / hottest).toFixed(2));
      } else delete cell.dataset.chance;
    });
    this.#drawShips(ships, extras.held);
    if (counts) this.#drawCounts(counts);
  }

  /**
   * Where a square is in the window.
   * @param {number} square
   */
  boundsOf(square) {
    return this.#cells[square].getBoundingClientRect();
  }

  /**
   * The square that an event came from, or -1.
   * @param {Event} event
   */
  squareOf({ target }) {
    return this.#cells.indexOf(/** @type {HTMLDivElement} */ (target));
  }

  /**
   * Move the keys' square or choose it. Returns whether the key was one of the grid's.
   * @param {string} key
   */
  press(key) {
    const { size } = this.#rules;
    if (key in JUMPS) {
      const [right, down] = JUMPS[key];
      const inside = (/** @type {number} */ at) => Math.max(0, Math.min(at, size - 1));
      const row = inside(Math.floor(this.cursor / size) + down);
      this.focus(row * size + inside((this.cursor % size) + right));
      return true;
    }
    if (!this.hasFocus || (key !== "Enter" && key !== " ")) return false;
    this.onChoose(this.cursor, true);
    return true;
  }

  get hasFocus() {
    return this.root.contains(document.activeElement);
  }

  focus(square = this.cursor) {
    this.#moveTabStop(square);
    this.#cells[square].focus({ preventScroll: true });
  }

  /** @param {number} index A ship's place in the chart that was last drawn. */
  shipElement(index) {
    return /** @type {HTMLElement} */ (this.#fleet.children[index]);
  }

  /** @param {NonNullable<Chart["counts"]>} counts */
  #drawCounts(counts) {
    if (!this.#counts) {
      this.#counts = new Counts(this.#rules.letters, this.#cells);
      this.sea.after(...this.#counts.margins);
      this.root.classList.add("sonar");
    }
    this.#counts.draw(counts);
  }

  /**
   * @param {Chart["ships"]} ships
   * @param {Extras["held"]} held
   */
  #drawShips(ships, held) {
    while (this.#fleet.children.length > ships.length) this.#fleet.lastChild?.remove();
    ships.forEach((ship, index) => {
      const element = this.shipElement(index) ?? this.#fleet.appendChild(el("i"));
      const look = `${ship.kind} ${ship.start} ${ship.across} ${ship.sunk} ${index === held}`;
      if (element.dataset.look === look) return;
      element.dataset.look = look;
      this.#place(this.#sprite(element, ship.kind, ship.sunk), ship.start);
      element.classList.toggle("down", !ship.across);
      element.classList.toggle("held", index === held);
    });
    // Equal ships sink from the last to the first, so that those afloat stay together.
    const wrecks = ships
      .filter((ship) => ship.sunk)
      .map((ship) => this.#rules.kinds[ship.kind].name);
    for (let kind = this.#rules.kinds.length - 1; kind >= 0; kind--) {
      const found = wrecks.indexOf(this.#rules.kinds[kind].name);
      if (found >= 0) wrecks.splice(found, 1);
      this.#sprite(/** @type {HTMLElement} */ (this.#roster.children[kind]), kind, found >= 0);
    }
  }

  /**
   * @param {HTMLElement} element
   * @param {number} kind
   * @param {boolean} sunk
   */
  #sprite(element, kind, sunk = false) {
    return drawShip(element, this.#rules.kinds[kind], sunk);
  }

  /**
   * @param {HTMLElement} element
   * @param {number} square
   */
  #place(element, square) {
    element.style.setProperty("--column", String(square % this.#rules.size));
    element.style.setProperty("--row", String(Math.floor(square / this.#rules.size)));
  }

  /** @param {number} square */
  #moveTabStop(square) {
    this.#cells[this.cursor].tabIndex = -1;
    this.#cells[square].tabIndex = 0;
    this.cursor = square;
  }
}

/**
 * Give an element a ship's picture and proportions.
 * @param {HTMLElement} element
 * @param {Rules["kinds"][number]} kind
 * @param {boolean} sunk
 */
export function drawShip(element, { sprite, length }, sunk = false) {
  const file = `${sprite}${sunk ? "-sunk" : ""}.png`;
  if (element.dataset.file !== file) {
    element.dataset.file = file;
    element.classList.add("ship");
    element.classList.toggle("wreck", sunk);
    element.style.backgroundImage = `url("${spriteAddress(file)}")`;
    element.style.setProperty("--length", String(length));
  }
  return element;
}

/**
 * Show a level's portrait in an element, or hide the element if there is no level.
 * @param {HTMLElement} element
 * @param {string | null} level
 */
export function showFace(element, level) {
  element.toggleAttribute("hidden", !level);
  setAttribute(element, "data-level", level ?? "");
}

/**
 * Fetch the pictures that a battle will need, so that the first sinking is not drawn late.
 * @param {Rules} rules
 */
export function fetchSprites({ kinds }) {
  const marks = ["miss", "splash", "cross", "glow", "fire", "aim", "crown"];
  for (const name of [...marks, ...kinds.map((kind) => `${kind.sprite}-sunk`)]) {
    new Image().src = spriteAddress(`${name}.png`);
  }
}

/** @param {string} file */
function spriteAddress(file) {
  return new URL(`../${file}`, import.meta.url).href;
}
