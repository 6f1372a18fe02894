// The card that ends a game: an emblem, the verdict, what follows from it, and any countdown.

import { drawShip, showFace } from "../board/grid.js";
import { ClockFace } from "../common/clock.js";
import { connection } from "../common/connection.js";
import { el, paragraphs, setText } from "../common/dom.js";

/** @import { Game } from "../types.js" */

// A verdict longer than each of these is set smaller.
const SHORT_HEADLINE = 16;
const LONGEST_HEADLINE = 28;

export class Ending {
  #face = el("i", { class: "face" });
  #wreck = el("i");
  #emblem = el("div", { class: "emblem" }, this.#face, this.#wreck);
  #headline = el("h2");
  #lines = el("div", { class: "result" });
  #countdownLabel = el("span");
  #clock = new ClockFace();
  #countdown = el("p", { class: "countdown" }, this.#countdownLabel, " ", this.#clock.root);
  root = el(
    "div",
    { class: "ending" },
    el("div", { class: "verdict" }, this.#emblem, this.#headline),
    this.#lines,
    this.#countdown,
  );

  /** @param {Game} game */
  show({ subject, result, prompt, is_won, waters, own, rules, clock }) {
    const [headline = "", ...lines] = result;
    const winnersFace = is_won === false ? waters[1 - own].face : null;
    this.root.dataset.verdict = is_won === null ? "none" : is_won ? "won" : "lost";
    showFace(this.#face, winnersFace);
    drawShip(this.#wreck, rules.kinds.at(-1) ?? rules.kinds[0], true);
    this.#wreck.hidden = is_won !== false || winnersFace !== null;
    setText(this.#headline, headline);
    this.#headline.classList.toggle("long", headline.length > SHORT_HEADLINE);
    this.#headline.classList.toggle("sentence", headline.length > LONGEST_HEADLINE);
    this.#lines.replaceChildren(
      ...paragraphs([...lines, prompt].filter(Boolean).map(withEmojiJoined)),
    );
    this.#countdown.hidden = !clock?.label;
    setText(this.#countdownLabel, clock?.label ?? "");
    // Once the next fleet is out, the scene offers it.
    this.#clock.onZero = () => connection.send({ do: "open", subject });
    this.#clock.show(clock?.label ? clock : null);
  }

  stop() {
    this.#clock.show(null);
  }
}

/**
 * Keep each emoji on the same line as the word after it.
 * @param {string} line
 */
function withEmojiJoined(line) {
  return line.replace(/(\p{Extended_Pictographic}\uFE0F?) /gu, "$1\u00A0");
}
