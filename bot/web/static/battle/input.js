// Turning taps, keys and typed text into shots and picks. Each shows at once, and is sent after.

import { nameOf } from "../board/chart.js";
import { connection } from "../common/connection.js";
import { act, clearToast, toast } from "../common/notices.js";
import { sounds } from "../common/sounds.js";
import { typingBox } from "../common/typing.js";
import { say } from "../common/words.js";
import { Marking } from "./marking.js";
import { canMark, markAt, seenIn } from "./state.js";

/** @import { ShotAnimation } from "./animation.js" */
/** @import { Elements } from "./render.js" */
/** @import { State } from "./state.js" */

export class BattleInput {
  #state;
  #elements;
  #animation;
  #marking;
  #redraw;

  /**
   * @param {State} state
   * @param {Elements} elements
   * @param {ShotAnimation} animation
   * @param {() => void} redraw
   */
  constructor(state, elements, animation, redraw) {
    this.#state = state;
    this.#elements = elements;
    this.#redraw = redraw;
    this.#animation = animation;
    this.#marking = new Marking(state, elements, redraw);
    elements.enemy.onChoose = (square, isByKey) => {
      if (state.isBeforeEnding || (this.#marking.isPressUsed && !isByKey)) return;
      if (animation.isPlaying) animation.skip();
      if (state.isMarking && canMark(state.game)) this.#marking.toggle(square);
      else this.#choose(square, isByKey);
    };
    elements.soundOffer.addEventListener("click", () => {
      sounds.toggle();
      redraw();
      elements.enemy.focus();
    });
    elements.fireSalvo.addEventListener("click", () => this.#fire(state.picks));
    const example = `${state.game.rules.letters[1]}4 · ${say("status")}`;
    const command = () => ({ do: "type", game: state.game.id, seen: seenIn(state.game) });
    elements.actions.append(...typingBox(say("typeSquare"), example, command));
  }

  /**
   * Act on a key. Returns whether it was used.
   * @param {string} key
   */
  press(key) {
    const { own, enemy } = this.#elements;
    const hint = this.#state.game.buttons.find((one) => one.command.do === "hint");
    if (key === "h" && hint) act(hint);
    else if (key === "m" && canMark(this.#state.game)) this.#marking.toggle(enemy.cursor);
    else return (own.hasFocus ? own : enemy).press(key);
    return true;
  }

  /**
   * @param {number} square
   * @param {boolean} isByKey
   */
  #choose(square, isByKey) {
    const { game, pending, picks, marked } = this.#state;
    const { rules, step, prompt, due } = game;
    const mark = markAt(game, square);
    if (step === "wait") toast(prompt);
    if (step !== "fire" || pending.includes(square)) return;
    const named = { square: nameOf(square, rules) };
    if (mark === "crossedOff") toast(say(canMark(game) ? "isWater" : "noShipThere", named));
    else if (mark !== "untried") toast(say("alreadyFired", named));
    else if (marked.includes(square)) toast(say("isMarked", named));
    else if (!rules.salvo) this.#fire([square]);
    else if (picks.includes(square)) this.#pick(picks.filter((one) => one !== square));
    else if (picks.length >= due) toast(say("salvoIsFull"));
    else if (!pending.length) {
      this.#pick([...picks, square]);
      if (isByKey && picks.length + 1 === due) this.#elements.fireSalvo.focus();
    }
  }

  /**
   * Mark the squares at once, and fire when the shots tapped before them have been answered.
   * They are dropped if by then the turn has passed, or the member has fired somewhere else.
   * @param {number[]} squares
   */
  #fire(squares) {
    const state = this.#state;
    const ownShots = () => state.game.waters[1 - state.game.own].shots.length;
    const isUntried = (/** @type {number} */ square) => markAt(state.game, square) === "untried";
    // After reconnecting, a shot can be on the grid already while its answer is still awaited.
    const expected = ownShots() + state.pending.filter(isUntried).length;
    state.pending.push(...squares);
    state.picks = [];
    connection.send(
      () => {
        const { game } = state;
        // In a raid the rest of the crew fires too, and a shot at an untried square still counts.
        const hasMovedOn = !game.has_crew && ownShots() !== expected;
        if (game.step !== "fire" || !squares.every(isUntried) || hasMovedOn) return null;
        return { do: "fire", game: game.id, seen: seenIn(game), squares };
      },
      (answer) => {
        state.pending = state.pending.filter((one) => !squares.includes(one));
        if (answer?.type === "refusal") state.picks = state.game.picks;
        if (squares.some(isUntried)) this.#redraw();
      },
      () => !squares.some(isUntried),
    );
    this.#animation.launch(squares[0]);
    clearToast();
    sounds.endOffer();
    if (document.activeElement === this.#elements.fireSalvo) this.#elements.enemy.focus();
    this.#redraw();
  }

  /**
   * Show a salvo's picks, and store them. Of several changes that are waiting, only the last is sent.
   * @param {number[]} squares
   */
  #pick(squares) {
    const state = this.#state;
    const command = { do: "pick", game: state.game.id, seen: seenIn(state.game), squares };
    state.picks = squares;
    state.unsavedPicks++;
    this.#redraw();
    connection.send(
      () => (squares === state.picks ? command : null),
      () => state.unsavedPicks--,
      () => squares !== state.picks && state.unsavedPicks > 1,
    );
  }
}
