// Placing a fleet, by dragging, by taps or by keys. A change shows at once, and is stored after.

import { chartOf, nameOf, squaresOf } from "../board/chart.js";
import { ARROWS, drawShip, fetchSprites, Grid } from "../board/grid.js";
import { clashesOf, placedAt } from "../board/placement.js";
import { belongsInMenu } from "../common/bar.js";
import { connection } from "../common/connection.js";
import { button, el, setText } from "../common/dom.js";
import { announce, Buttons, toast } from "../common/notices.js";
import { typingBox } from "../common/typing.js";
import { say } from "../common/words.js";

/** @import { Game, Ship } from "../types.js" */

/** How far a finger may slip, in squares, before a tap becomes a drag. */
const DRAG_THRESHOLD = 0.3;

export class SetupScreen {
  /** @type {Ship[]} The fleet on the screen, which may be ahead of the server's. */
  #ships = [];
  /** @type {number | null} The ship that is lifted. */
  #held = null;
  /** @type {{ship: number, x: number, y: number, from: Ship, hasMoved: boolean} | null} */
  #drag = null;
  #edits = 0;
  #unsaved = 0;
  #wasDragged = false;

  #game;
  #grid;
  #picker;
  #prompt = el("p", { class: "prompt" });
  #start = button(say("startBattle"), () => this.#confirm(), { class: "main" });
  #buttons = new Buttons();

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#grid = new Grid(game.rules);
    this.#grid.onChoose = (square, isByKey) => this.#choose(square, isByKey);
    this.#grid.root.classList.add("big", "movable");
    this.#picker = game.rules.kinds.map((kind, index) => {
      const lift = () => this.#lift(this.#held === index ? null : index);
      const one = button("", lift, { "aria-label": kind.name, title: kind.name });
      one.append(drawShip(el("i"), kind));
      return one;
    });
    const shuffle = button(say("shuffle"), () => this.#shuffle());
    const example = `${game.rules.letters[0]}1-${game.rules.letters[0]}${game.rules.kinds[0].length} …`;
    const typing = typingBox(say("typeFleet"), example, () => ({
      do: "type",
      game: game.id,
      seen: this.#game.draft,
    }));
    const tools = el(
      "div",
      { class: "tools" },
      el("div", { class: "picker", role: "group", "aria-label": say("ships") }, ...this.#picker),
      el("div", { class: "actions" }, shuffle, this.#start, this.#buttons.root, ...typing),
    );
    const news = el("div", { class: "news" }, this.#prompt);
    this.root = el("div", { class: "stage alone setup" }, this.#grid.root, news, tools);

    const { sea } = this.#grid;
    sea.addEventListener("pointerdown", (event) => this.#grab(event));
    sea.addEventListener("pointermove", (event) => this.#pull(event));
    sea.addEventListener("pointerup", () => this.#drop());
    sea.addEventListener("pointercancel", () => this.#drop());
    fetchSprites(game.rules);
    announce(game.prompt, say("keysInSetup"));
  }

  /** @param {Game} game */
  show(game) {
    this.#game = game;
    this.#grid.label(game.waters[game.own], game.own);
    this.#buttons.show(game.buttons.filter((one) => !belongsInMenu(one)));
    this.#adoptStoredFleet();
  }

  focus() {
    this.#grid.focus();
  }

  /** @param {string} key */
  press(key) {
    const held = this.#held;
    const numbered = "1234567890".indexOf(key);
    if (numbered >= 0 && numbered < this.#ships.length) {
      this.#lift(numbered);
      this.#grid.focus(this.#ships[numbered].start);
    } else if (key in ARROWS && held !== null) {
      const [column, row] = this.#placeOf(this.#ships[held].start);
      this.#move(held, this.#ships[held], column + ARROWS[key][0], row + ARROWS[key][1]);
      this.#grid.focus(this.#ships[held].start);
    } else if (key === "r") {
      const ship = held ?? this.#shipAt(this.#grid.cursor);
      if (ship !== null) this.#turn(ship, this.#ships[ship].start);
    } else if (key === "Escape") this.#lift(null);
    else if (key === "s") this.#shuffle();
    else if (key === "b") this.#confirm();
    else return this.#grid.press(key);
    return true;
  }

  /**
   * A tap on a ship turns it, and one on the water brings the lifted ship. Enter lifts or drops.
   * @param {number} square
   * @param {boolean} isByKey
   */
  #choose(square, isByKey) {
    if (this.#wasDragged && !isByKey) return;
    const [ship, held] = [this.#shipAt(square), this.#held];
    if (isByKey) this.#lift(held === null ? ship : null);
    else if (ship !== null) this.#turn(ship, square);
    else if (held !== null) this.#move(held, this.#ships[held], ...this.#placeOf(square));
  }

  /** @param {number | null} index */
  #lift(index) {
    this.#held = index;
    this.#draw();
    if (index !== null) this.#tell(index);
  }

  /**
   * Turn a ship about one of its squares, so that it stays under the finger.
   * @param {number} index
   * @param {number} pivot
   */
  #turn(index, pivot) {
    const ship = this.#ships[index];
    const squares = squaresOf(ship, this.#game.rules);
    const along = squares.indexOf(pivot);
    const across = !ship.across || squares.length === 1;
    const [column, row] = this.#placeOf(pivot);
    this.#move(
      index,
      { ...ship, across },
      column - (across ? along : 0),
      row - (across ? 0 : along),
    );
  }

  /**
   * @param {number} index
   * @param {Ship} ship
   * @param {number} column
   * @param {number} row
   */
  #move(index, ship, column, row) {
    this.#ships[index] = placedAt(ship, column, row, this.#game.rules);
    this.#lift(index);
    this.#save();
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    if (!event.isPrimary || event.button) return;
    const [x, y] = this.#pointOf(event);
    const ship = this.#shipAt(Math.floor(y) * this.#game.rules.size + Math.floor(x));
    this.#wasDragged = false;
    this.#drag = ship === null ? null : { ship, x, y, from: this.#ships[ship], hasMoved: false };
  }

  /** @param {PointerEvent} event */
  #pull(event) {
    const drag = this.#drag;
    if (!drag || !event.isPrimary) return;
    if (!event.buttons) return this.#drop();
    const [x, y] = this.#pointOf(event);
    if (!drag.hasMoved) {
      if (Math.hypot(x - drag.x, y - drag.y) < DRAG_THRESHOLD) return;
      drag.hasMoved = true;
      this.#held = drag.ship;
      this.#grid.sea.setPointerCapture(event.pointerId);
    }
    const [fromColumn, fromRow] = this.#placeOf(drag.from.start);
    const [column, row] = [fromColumn + x - drag.x, fromRow + y - drag.y];
    const ship = placedAt(drag.from, Math.round(column), Math.round(row), this.#game.rules);
    this.#ships[drag.ship] = ship;
    this.#draw();
    // The ship follows the finger, up to half a square from where it would land.
    const [landsAcross, landsDown] = this.#placeOf(ship.start);
    const near = (/** @type {number} */ gap) => String(Math.max(-0.5, Math.min(gap, 0.5)));
    const element = this.#grid.shipElement(drag.ship);
    element.classList.add("dragged");
    element.style.setProperty("--right", near(column - landsAcross));
    element.style.setProperty("--down", near(row - landsDown));
  }

  #drop() {
    const drag = this.#drag;
    this.#drag = null;
    if (!drag?.hasMoved) return;
    this.#wasDragged = true;
    this.#grid.shipElement(drag.ship).classList.remove("dragged");
    this.#lift(null);
    this.#tell(drag.ship);
    this.#save();
  }

  /** Store the fleet. Of several changes that are waiting, only the last is sent. */
  #save() {
    const ships = this.#ships.map(({ kind, start, across }) => ({ kind, start, across }));
    const mine = ++this.#edits;
    this.#unsaved++;
    connection.send(
      () => (mine === this.#edits ? this.#command("arrange", { ships }) : null),
      () => {
        this.#unsaved--;
        this.#adoptStoredFleet();
      },
      () => mine !== this.#edits,
    );
  }

  #shuffle() {
    this.#held = null;
    connection.send(
      () => this.#command("shuffle"),
      () => announce(...this.#ships.map((_, index) => this.#textOf(index))),
    );
  }

  #confirm() {
    const problem = this.#problem();
    if (problem) toast(problem);
    else connection.send(() => this.#command("confirm"));
  }

  /**
   * @param {string} action
   * @param {object} fields
   */
  #command(action, fields = {}) {
    const { id, own, draft } = this.#game;
    return this.root.isConnected ? { do: action, game: id, side: own, draft, ...fields } : null;
  }

  #adoptStoredFleet() {
    if (this.#unsaved || this.#drag?.hasMoved) return;
    this.#ships = [...this.#game.waters[this.#game.own].ships];
    this.#draw();
  }

  #draw() {
    const { rules, waters, own, prompt } = this.#game;
    const clash = clashesOf(this.#ships, rules);
    const chart = chartOf({ ...waters[own], ships: this.#ships }, rules);
    this.#grid.draw(chart, { clash, held: this.#held });
    this.#picker.forEach((one, index) => {
      one.setAttribute("aria-pressed", String(index === this.#held));
    });
    this.#start.disabled = clash.length > 0;
    const advice = this.#held === null || this.#drag?.hasMoved ? prompt : say("tapWater");
    setText(this.#prompt, this.#problem() || advice);
  }

  /** Why the battle cannot start with this fleet, or "" if it can. */
  #problem() {
    const { rules } = this.#game;
    if (clashesOf(this.#ships, { ...rules, touching: true }).length) return say("shipsOverlap");
    return clashesOf(this.#ships, rules).length ? say("shipsTouch") : "";
  }

  /** @param {number} index */
  #tell(index) {
    announce(this.#textOf(index), this.#problem());
  }

  /** @param {number} index */
  #textOf(index) {
    const { rules } = this.#game;
    const names = squaresOf(this.#ships[index], rules).map((square) => nameOf(square, rules));
    return say("shipAt", { ship: rules.kinds[index].name, squares: names.join(" ") });
  }

  /**
   * The ship on a square. Where two overlap, that is the one that is lifted or drawn on top.
   * @param {number} square
   */
  #shipAt(square) {
    const there = [...this.#ships.keys()].filter((index) =>
      squaresOf(this.#ships[index], this.#game.rules).includes(square),
    );
    return there.find((index) => index === this.#held) ?? there.at(-1) ?? null;
  }

  /**
   * @param {number} square
   * @returns {[column: number, row: number]}
   */
  #placeOf(square) {
    const { size } = this.#game.rules;
    return [square % size, Math.floor(square / size)];
  }

  /**
   * Where a pointer is, in squares. A touch's target is only ever the cell where it began.
   * @param {PointerEvent} event
   */
  #pointOf({ clientX, clientY }) {
    const { left, top, width } = this.#grid.sea.getBoundingClientRect();
    const cell = width / this.#game.rules.size;
    return [(clientX - left) / cell, (clientY - top) / cell];
  }
}
