// Turning taps, keys and typed text into shots and picks. Each shows at once, and is sent after.

import { nameOf } from "../board/chart.js";
import { connection } from "../common/connection.js";
import { act, toast } from "../common/notices.js";
import { typingBox } from "../common/typing.js";
import { say } from "../common/words.js";
import { markAt, seenIn } from "./state.js";

/** @import { ShotAnimation } from "./animation.js" */
/** @import { Elements } from "./render.js" */
/** @import { State } from "./state.js" */

export class BattleInput {
  #state;
  #elements;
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
    elements.enemy.onChoose = (square, isByKey) => {
      if (animation.isPlaying) animation.skip();
      this.#choose(square, isByKey);
    };
    elements.fireSalvo.addEventListener("click", () => this.#fire(state.picks));
    const example = `${state.game.rules.letters[1]}4 · ${say("status")}`;
    const command = () => ({ do: "type", game: state.game.id, seen: seenIn(state.game) });
    elements.tools.append(typingBox(say("typeSquare"), example, command));
  }

  /**
   * Act on a key. Returns whether it was used.
   * @param {string} key
   */
  press(key) {
    const { own, enemy } = this.#elements;
    const hint = this.#state.game.buttons.find((one) => one.command.do === "hint");
    if (key !== "h" || !hint) return (own.hasFocus ? own : enemy).press(key);
    act(hint);
    return true;
  }

  /**
   * @param {number} square
   * @param {boolean} isByKey
   */
  #choose(square, isByKey) {
    const { game, pending, picks } = this.#state;
    const { rules, step, prompt, due } = game;
    const mark = markAt(game, square);
    if (step === "wait") toast(prompt);
    if (step !== "fire" || pending.includes(square)) return;
    if (mark !== "untried") {
      const named = { square: nameOf(square, rules) };
      toast(mark === "crossedOff" ? say("noShipThere", named) : say("alreadyFired", named));
    } else if (!rules.salvo) this.#fire([square]);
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
