// A finished game's review. It opens on the best moment and one lesson. In full, it steps through
// the shots, each with the chances that the gunner had before it.

import { chartOf } from "../board/chart.js";
import { Grid } from "../board/grid.js";
import { connection } from "../common/connection.js";
import { button, el, paragraphs, setText } from "../common/dom.js";
import { Buttons } from "../common/notices.js";
import { say } from "../common/words.js";

/** @import { Review } from "../types.js" */

export class ReviewScreen {
  #review;
  #grid;
  #slider;
  #bars;
  #highlights;
  #switch = button(say("fullReview"), () => this.#switchView(), { class: "main" });
  #title = el("p", { class: "prompt" });
  #text = el("p");
  #summary = el("div", { class: "summary", "aria-live": "polite" });
  #buttons = new Buttons();

  /** @param {Review} review */
  constructor(review) {
    const { steps, highlights, rules } = review;
    this.#review = review;
    this.#grid = new Grid(rules);
    this.#grid.root.classList.add("big");
    this.#grid.onChoose = (square) => {
      const step = steps.findIndex((one) => one.heat.chosen === square);
      if (step < 0) return;
      if (!this.#isInFull) this.#switchView();
      this.#goTo(step + 1);
    };
    this.#highlights = highlights.map(({ heading, text, step }) => {
      const card = button("", () => this.#goTo((step ?? -1) + 1), { class: "highlight" });
      card.append(el("b", { class: "eyebrow" }, heading), " ", el("span", {}, text));
      return card;
    });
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
      ...this.#highlights,
      el("div", { class: "shot", "aria-live": "polite" }, this.#title, this.#text),
      el(
        "div",
        { class: "stepper" },
        stepper("‹", say("previous"), -1),
        track,
        stepper("›", say("next"), 1),
      ),
      el("div", { class: "actions" }, this.#switch, this.#buttons.root),
      this.#summary,
    );
    const news = el("div", { class: "news" });
    this.root = el("div", { class: "stage alone review" }, this.#grid.root, news, tools);
    this.#slider.valueAsNumber = (highlights[0].step ?? -1) + 1;
  }

  /** @param {Review} review */
  show(review) {
    this.#grid.label(review.waters, 1);
    this.#buttons.show(review.buttons);
    this.#draw();
  }

  focus() {
    (this.#isInFull ? this.#slider : this.#highlights[0]).focus({ preventScroll: true });
  }

  /** @param {string} key */
  press(key) {
    if (this.#grid.hasFocus) return this.#grid.press(key);
    if (!this.#isInFull) return false;
    const by = ["ArrowLeft", "", "ArrowRight"].indexOf(key) - 1;
    if (Math.abs(by) === 1) this.#goTo(this.#slider.valueAsNumber + by);
    return Math.abs(by) === 1;
  }

  get #isInFull() {
    return this.root.classList.contains("in-full");
  }

  /** Go from the highlights to the full review, which starts at the final board, or back. */
  #switchView() {
    const isInFull = this.root.classList.toggle("in-full");
    setText(this.#switch, isInFull ? say("highlights") : say("fullReview"));
    if (isInFull) this.#goTo(0);
    else this.#highlights[0].click();
    if (!isInFull || this.#summary.firstChild) return;
    connection.send(this.#review.summary, (answer) => {
      if (answer?.type === "summary") this.#summary.replaceChildren(...paragraphs(answer.lines));
    });
  }

  /** @param {number} step */
  #goTo(step) {
    this.#slider.valueAsNumber = step;
    this.#draw();
  }

  #draw() {
    const { steps, waters, rules, highlights } = this.#review;
    const index = this.#slider.valueAsNumber - 1;
    const step = steps[index];
    this.#grid.draw(chartOf(waters, rules, step?.known, !step), { heat: step?.heat });
    this.#bars.forEach((bar, n) => {
      bar.classList.toggle("current", n === index);
    });
    this.#highlights.forEach((card, n) => {
      card.setAttribute("aria-pressed", String((highlights[n].step ?? -1) === index));
    });
    setText(this.#title, step?.title ?? say("stepThrough"));
    setText(this.#text, step?.text ?? "");
    this.#slider.setAttribute("aria-valuetext", step?.title ?? this.#review.title);
  }
}
