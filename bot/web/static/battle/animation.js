// Playing shots that arrive together one after another, each with its splash and its sound.

import { SUNK } from "../board/chart.js";
import { sounds } from "../common/sounds.js";
import { isCaughtUp, shotAt } from "./state.js";

/** @import { Elements } from "./render.js" */
/** @import { State } from "./state.js" */
/** @import { Game } from "../types.js" */

// The pauses between shots. A tap cuts them short.
const BEFORE_REPLY_MS = 500;
const WITHIN_TURN_MS = 320;
const AFTER_SINKING_MS = 400;
/** More shots than this, as after a long time offline, are simply shown. */
const MOST_PLAYED = 24;

const TUNES = { won: [523, 659, 784, 1047], lost: [392, 330, 262], turn: [880] };

export class ShotAnimation {
  #timer = 0;
  #state;
  #elements;
  #redraw;

  /**
   * @param {State} state
   * @param {Elements} elements
   * @param {() => void} redraw
   */
  constructor(state, elements, redraw) {
    this.#state = state;
    this.#elements = elements;
    this.#redraw = redraw;
  }

  get isPlaying() {
    return this.#timer !== 0;
  }

  /** Start playing the shots that are not yet on the screen, unless that is under way. */
  start() {
    const { length } = this.#state.game.gunners;
    if (length - this.#state.shown > MOST_PLAYED) this.#state.shown = length;
    if (this.isPlaying) this.#redraw();
    else this.#playNext();
  }

  /** Play the whole game again, from its first shot. */
  replay() {
    this.stop();
    this.#state.shown = 0;
    this.#playNext();
  }

  /** Show every shot at once. */
  skip() {
    this.stop();
    this.#state.shown = this.#state.game.gunners.length;
    this.#redraw();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #playNext() {
    const state = this.#state;
    const { gunners, own } = state.game;
    this.#timer = 0;
    if (!isCaughtUp(state)) {
      const gunner = gunners[state.shown];
      const [square, outcome] = shotAt(state.game, state.shown++);
      (gunner === own ? this.#elements.enemy : this.#elements.own).burst(square, outcome);
      sounds.shot(outcome);
      if (!isCaughtUp(state)) {
        const pause = gunners[state.shown] === gunner ? WITHIN_TURN_MS : BEFORE_REPLY_MS;
        const extra = outcome === SUNK ? AFTER_SINKING_MS : 0;
        this.#timer = setTimeout(() => this.#playNext(), pause + extra);
      }
    }
    this.#redraw();
  }
}

/**
 * Play the tune for the start of the member's turn, or for the result.
 * @param {Game} game
 */
export function playTune({ step, is_won }) {
  if (step === "fire") sounds.tune(TUNES.turn);
  else if (is_won !== null) sounds.tune(is_won ? TUNES.won : TUNES.lost);
}
