// The card that ends a game: an emblem, the verdict, what follows from it, and any countdown.

import { drawShip, showFace } from "../board/grid.js";
import { ClockFace } from "../common/clock.js";
import { el, paragraphs, setText } from "../common/dom.js";

/** @import { Game } from "../types.js" */

/** A verdict longer than this is a sentence, and is set smaller than a headline. */
const LONGEST_HEADLINE = 28;

export class Ending {
  #face = el("i", { class: "face" });
  #wreck = el("i");
  #headline = el("h2");
  #lines = el("div", { class: "result" });
  #countdownLabel = el("span");
  #clock = new ClockFace();
  #countdown = el("p", { class: "countdown" }, this.#countdownLabel, " ", this.#clock.root);
  root = el(
    "div",
    { class: "ending" },
    el("div", { class: "emblem" }, this.#face, this.#wreck),
    this.#headline,
    this.#lines,
    this.#countdown,
  );

  /** @param {Game} game */
  show({ result, prompt, is_won, waters, own, rules, clock }) {
    const [headline = "", ...lines] = result;
    const winnersFace = is_won === false ? waters[1 - own].face : null;
    this.root.dataset.verdict = is_won === null ? "none" : is_won ? "won" : "lost";
    showFace(this.#face, winnersFace);
    drawShip(this.#wreck, rules.kinds.at(-1) ?? rules.kinds[0], true);
    this.#wreck.hidden = is_won !== false || winnersFace !== null;
    setText(this.#headline, headline);
    this.#headline.classList.toggle("sentence", headline.length > LONGEST_HEADLINE);
    this.#lines.replaceChildren(...paragraphs([...lines, prompt].filter(Boolean)));
    this.#countdown.hidden = !clock?.label;
    setText(this.#countdownLabel, clock?.label ?? "");
    this.#clock.show(clock?.label ? clock : null);
  }

  stop() {
    this.#clock.show(null);
  }
}
