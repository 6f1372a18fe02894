// A finished game's shots, one at a time, each with the chances that the gunner had before it.

import { chartOf } from "../board/chart.js";
import { Grid } from "../board/grid.js";
import { button, el, paragraphs, setText } from "../common/dom.js";
import { Buttons } from "../common/notices.js";
import { say } from "../common/words.js";

/** @import { Review } from "../types.js" */

export class ReviewScreen {
  #review;
  #grid;
  #slider;
  #bars;
  #title = el("p", { class: "prompt" });
  #text = el("p");
  #buttons = new Buttons();

  /** @param {Review} review */
  constructor(review) {
    const { steps, summary, rules } = review;
    this.#review = review;
    this.#grid = new Grid(rules);
    this.#grid.root.classList.add("big");
    this.#grid.onChoose = (square) => {
      const step = steps.findIndex((one) => one.heat.chosen === square);
      if (step >= 0) this.#goTo(step + 1);
    };
    // Step 0 is the board as the game ended.
    this.#slider = el("input", { type: "range", max: steps.length, value: 0 });
    this.#slider.setAttribute("aria-label", say("shots"));
    this.#slider.addEventListener("input", () => this.#draw());
    this.#bars = steps.map(({ accuracy }) => {
      const bar = el("i", { class: accuracy < 70 && "poor" });
      bar.style.setProperty("--accuracy", String(accuracy / 100));
      return bar;
    });
    /** @type {(sign: string, name: string, by: number) => HTMLElement} */
    const stepper = (sign, name, by) =>
      button(sign, () => this.#goTo(this.#slider.valueAsNumber + by), { "aria-label": name });
    const track = el("div", {}, el("div", { class: "bars" }, el("b"), ...this.#bars), this.#slider);
    const tools = el(
      "div",
      { class: "tools" },
      el(
        "div",
        { class: "stepper" },
        stepper("‹", say("previous"), -1),
        track,
        stepper("›", say("next"), 1),
      ),
      el("div", { class: "summary" }, ...paragraphs(summary.slice(1))),
      this.#buttons.root,
    );
    const news = el("div", { class: "news tall", "aria-live": "polite" }, this.#title, this.#text);
    this.root = el("div", { class: "stage alone long" }, this.#grid.root, news, tools);
  }

  /** @param {Review} review */
  show(review) {
    this.#grid.label(review.waters, 1);
    this.#buttons.show(review.buttons);
    this.#draw();
  }

  focus() {
    this.#slider.focus({ preventScroll: true });
  }

  /** @param {string} key */
  press(key) {
    if (this.#grid.hasFocus) return this.#grid.press(key);
    const by = ["ArrowLeft", "", "ArrowRight"].indexOf(key) - 1;
    if (Math.abs(by) === 1) this.#goTo(this.#slider.valueAsNumber + by);
    return Math.abs(by) === 1;
  }

  /** @param {number} step */
  #goTo(step) {
    this.#slider.valueAsNumber = step;
    this.#draw();
  }

  #draw() {
    const { steps, waters, rules, summary } = this.#review;
    const index = this.#slider.valueAsNumber - 1;
    const step = steps[index];
    this.#grid.draw(chartOf(waters, rules, step?.known, !step), { heat: step?.heat });
    this.#bars.forEach((bar, n) => {
      bar.classList.toggle("current", n === index);
    });
    setText(this.#title, step?.title ?? summary[0]);
    setText(this.#text, step?.text ?? "");
    this.#slider.setAttribute("aria-valuetext", step?.title ?? this.#review.title);
  }
}
