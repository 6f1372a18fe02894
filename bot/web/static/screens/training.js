// A training position: the member taps the likeliest square, and then sees every square's chance.

import { chartOf } from "../board/chart.js";
import { Grid } from "../board/grid.js";
import { connection } from "../common/connection.js";
import { el, setText } from "../common/dom.js";
import { announce, Buttons } from "../common/notices.js";
import { typingBox } from "../common/typing.js";
import { say } from "../common/words.js";

/** @import { Training } from "../types.js" */

export class TrainingScreen {
  #lesson;
  #grid;
  #prompt = el("p", { class: "prompt" });
  #runs = el("small");
  #reason = el("p", { class: "summary" });
  #buttons = new Buttons();

  /** @param {Training} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
    this.#grid = new Grid(lesson.rules);
    this.#grid.root.classList.add("big");
    this.#grid.onChoose = (square) => {
      if (this.#lesson.heat) return;
      this.#draw([square]);
      connection.send({ do: "train-square", seen: this.#lesson.number, square }, () =>
        this.#draw(),
      );
    };
    const example = `${lesson.rules.letters[1]}4 · ${say("status")}`;
    const box = typingBox(say("typeSquare"), example, () => ({
      do: "train-typed",
      seen: this.#lesson.number,
    }));
    const actions = el("div", { class: "actions" }, this.#buttons.root, ...box);
    const tools = el("div", { class: "tools" }, this.#reason, actions);
    const news = el("div", { class: "news" }, this.#prompt, this.#runs);
    this.root = el("div", { class: "stage alone training" }, this.#grid.root, news, tools);
  }

  /** @param {Training} lesson */
  show(lesson) {
    this.#lesson = lesson;
    this.#grid.label(lesson.waters, 1);
    this.#grid.root.classList.toggle("aimable", !lesson.heat);
    setText(this.#prompt, lesson.prompt);
    setText(this.#runs, lesson.runs);
    setText(this.#reason, lesson.reason);
    this.#buttons.show(lesson.buttons);
    this.#draw();
    announce(lesson.prompt, lesson.reason);
    if (!(document.activeElement instanceof HTMLInputElement)) this.focus();
  }

  focus() {
    (this.#lesson.heat ? this.#buttons : this.#grid).focus();
  }

  /** @param {string} key */
  press(key) {
    return this.#grid.press(key);
  }

  /** @param {number[]} pending */
  #draw(pending = []) {
    const { waters, rules, heat } = this.#lesson;
    this.#grid.draw(chartOf(waters, rules), { heat, pending });
  }
}
