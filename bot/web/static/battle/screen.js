// A game once the fleet is placed. This joins its state, rendering, input and animation.

import { fetchSprites } from "../board/grid.js";
import { connection } from "../common/connection.js";
import { announce, clearToast, toast } from "../common/notices.js";
import { playTune, ShotAnimation } from "./animation.js";
import { clearEffects, confetti } from "./effects.js";
import { BattleInput } from "./input.js";
import { createElements, describeShots, render } from "./render.js";
import { isCaughtUp, newState, setGame } from "./state.js";

/** @import { Game, Hint } from "../types.js" */

export class BattleScreen {
  #state;
  #elements;
  #animation;
  #input;
  /** @type {Game["step"] | null} The step that is on the screen, or null before the first draw. */
  #step = null;

  /** @param {Game} game */
  constructor(game) {
    const redraw = () => this.#redraw();
    this.#state = newState(game);
    this.#elements = createElements(game);
    this.#animation = new ShotAnimation(this.#state, this.#elements, redraw);
    this.#input = new BattleInput(this.#state, this.#elements, this.#animation, redraw);
    this.root = this.#elements.root;
    fetchSprites(game.rules);
  }

  /** @param {Game} game */
  show(game) {
    const before = this.#state.game;
    const heard = this.#step ? before.remarks : [];
    const isNewPrompt = !this.#step || game.prompt !== before.prompt;
    setGame(this.#state, game);
    // This measures squares, which is free only while nothing else on the page has changed.
    this.#animation.start();
    const hasNewShots = game.gunners.length !== before.gunners.length;
    if (isNewPrompt || hasNewShots) {
      // Where nobody fires back, there is no turn to be told of after each shot.
      const prompt = isNewPrompt || !game.is_hunt ? game.prompt : "";
      announce(...describeShots(game, before), ...game.result, prompt);
    } else if (game.step !== before.step) announce(...game.result);
    for (const remark of game.remarks) if (!heard.includes(remark)) toast(remark);
    if (game.next && game.next !== before.next) connection.send({ do: "open", subject: game.next });
  }

  /** @param {Hint} hint */
  hint(hint) {
    this.#state.hint = hint;
    this.#animation.skip();
    clearToast();
    announce(hint.text, hint.cost);
    this.#elements.enemy.focus(hint.heat.best[0]);
  }

  replay() {
    this.#animation.replay();
  }

  focus() {
    const { step, buttons } = this.#state.game;
    if (step === "fire") this.#elements.enemy.focus();
    else if (buttons[0]?.is_main) this.#elements.buttons.focus();
  }

  /** @param {string} key */
  press(key) {
    return this.#input.press(key);
  }

  leave() {
    this.#animation.stop();
    this.#elements.ending.stop();
  }

  /** Draw the state. If that shows a new step, play its tune and move the focus to it. */
  #redraw() {
    render(this.#state, this.#elements);
    const [{ game }, before] = [this.#state, this.#step];
    if (!isCaughtUp(this.#state) || game.step === before) return;
    this.#step = game.step;
    if (!before) return;
    playTune(game);
    if (game.step === "over") clearEffects(); // The grids have moved.
    if (game.is_won) confetti();
    const hasFocus = this.root.contains(document.activeElement);
    if (game.step === "wait" || (game.step === "fire" && !hasFocus)) this.focus();
  }
}
