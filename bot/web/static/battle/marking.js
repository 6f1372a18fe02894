// Marking squares as water in Sonar. The marks are the member's own notes, kept in this browser.

import { nameOf } from "../board/chart.js";
import { stored } from "../common/dom.js";
import { announce } from "../common/notices.js";
import { say } from "../common/words.js";
import { canMark, markAt } from "./state.js";

/** @import { Elements } from "./render.js" */
/** @import { State } from "./state.js" */

const LONG_PRESS_MS = 450;
const GAMES_KEPT = 8;

export class Marking {
  /** Whether the press that is under way has marked a square, so that lifting it must not fire. */
  isPressUsed = false;
  #timer = 0;
  #state;
  #redraw;
  #key;

  /**
   * @param {State} state
   * @param {Elements} elements
   * @param {() => void} redraw
   */
  constructor(state, { enemy, markWater }, redraw) {
    const { id, waters, own } = state.game;
    this.#state = state;
    this.#redraw = redraw;
    // Two bots at one address both have a game 12, but hardly with the same counts.
    this.#key = JSON.stringify([id, waters[1 - own].counts]);
    state.marked = storedMarks().get(this.#key) ?? [];
    markWater.addEventListener("click", () => {
      state.isMarking = !state.isMarking;
      redraw();
    });

    enemy.sea.addEventListener("pointerdown", (event) => {
      this.isPressUsed = false;
      clearTimeout(this.#timer);
      if (event.pointerType === "mouse" || !canMark(state.game)) return;
      this.#timer = setTimeout(() => this.#markByPress(enemy.squareOf(event)), LONG_PRESS_MS);
    });
    for (const ending of ["pointerup", "pointercancel"]) {
      enemy.sea.addEventListener(ending, () => clearTimeout(this.#timer));
    }
    // A right click asks for this menu, and on Android so does a long press.
    enemy.sea.addEventListener("contextmenu", (event) => {
      if (!canMark(state.game)) return;
      event.preventDefault();
      this.#markByPress(enemy.squareOf(event));
    });
  }

  /**
   * Put a mark on an untried square, or take it off.
   * @param {number} square
   */
  toggle(square) {
    const state = this.#state;
    if (markAt(state.game, square) !== "untried") return;
    const wasMarked = state.marked.includes(square);
    state.marked = wasMarked
      ? state.marked.filter((one) => one !== square)
      : [...state.marked, square];
    const others = [...storedMarks()].filter(([key]) => key !== this.#key);
    stored.set("water", JSON.stringify([...others, [this.#key, state.marked]].slice(-GAMES_KEPT)));
    announce(`${nameOf(square, state.game.rules)}, ${say(wasMarked ? "untried" : "marked")}`);
    this.#redraw();
  }

  /** @param {number} square */
  #markByPress(square) {
    if (!this.isPressUsed) this.toggle(square);
    this.isPressUsed = true;
  }
}

/** @returns {Map<string, number[]>} The marks of the latest games, oldest first. */
function storedMarks() {
  return new Map(JSON.parse(stored.get("water") ?? "[]"));
}
