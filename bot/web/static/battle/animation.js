// Playing shots that arrive together one after another: each flies, lands, and makes its sound.

import { MISS, SUNK, shipAt, squaresOf } from "../board/chart.js";
import { sounds, vibration } from "../common/sounds.js";
import { say } from "../common/words.js";
import { blast, clearEffects, isStill, shell, sinking, splash } from "./effects.js";
import { hasShotsToShow, shotAt } from "./state.js";

/** @import { Elements } from "./render.js" */
/** @import { State } from "./state.js" */
/** @import { Game } from "../types.js" */

/** The member's own shell flies while its answer is on the way, so it holds nothing up. */
const OWN_FLIGHT_MS = 130;
const FLIGHT_MS = 240;
// The pauses between one shell's landing and the next one's launch. A tap cuts them short.
const BEFORE_REPLY_MS = 260;
const WITHIN_TURN_MS = 80;
const AFTER_SINKING_MS = 500;
const BEFORE_ENDING_MS = 1300;
/** More shots than this, as after a long time offline, are simply shown. */
const MOST_PLAYED = 24;

const TUNES = { won: [523, 659, 784, 1047], lost: [392, 330, 262], turn: [880] };

export class ShotAnimation {
  #timer = 0;
  /** @type {Set<number>} The enemy's squares at which the member's shells are already flying. */
  #launched = new Set();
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

  /**
   * Send the member's shell on its way, before its answer is known.
   * @param {number} square
   */
  launch(square) {
    this.#launched.add(square);
    shell(this.#elements.own, this.#elements.enemy.boundsOf(square), OWN_FLIGHT_MS);
  }

  /** Start playing the shots that are not yet on the screen, unless that is under way. */
  start() {
    const { length } = this.#state.game.gunners;
    if (length - this.#state.shown > MOST_PLAYED || document.hidden) this.#state.shown = length;
    if (this.isPlaying) this.#redraw();
    else this.#playNext();
  }

  /** Play the whole game again, from its first shot. */
  replay() {
    this.stop();
    this.#launched.clear();
    this.#state.shown = 0;
    this.#redraw();
    this.#playNext();
  }

  /** Show every shot at once. */
  skip() {
    this.#cancelTimer();
    this.#state.shown = this.#state.game.gunners.length;
    this.#redraw();
  }

  stop() {
    this.#cancelTimer();
    clearEffects();
  }

  #playNext() {
    const state = this.#state;
    if (!hasShotsToShow(state) || document.hidden) return this.skip();
    const [square] = shotAt(state.game, state.shown);
    const [from, to] = this.#gridsOfNext();
    if (to === this.#elements.enemy && this.#launched.delete(square)) return this.#land();
    shell(from, to.boundsOf(square), FLIGHT_MS);
    this.#after(FLIGHT_MS, () => this.#land());
    this.#redraw();
  }

  #land() {
    const state = this.#state;
    if (!hasShotsToShow(state)) return this.skip();
    const { gunners, step } = state.game;
    const gunner = gunners[state.shown];
    const [square, outcome] = shotAt(state.game, state.shown);
    const bounds = this.#gridsOfNext()[1].boundsOf(square);
    if (outcome === SUNK) this.#sink(square);
    else (outcome === MISS ? splash : blast)(bounds);
    sounds.shot(outcome);
    vibration.shot(outcome);
    state.shown++;
    if (hasShotsToShow(state)) {
      const pause = gunners[state.shown] === gunner ? WITHIN_TURN_MS : BEFORE_REPLY_MS;
      this.#after(pause + (outcome === SUNK ? AFTER_SINKING_MS : 0), () => this.#playNext());
    } else if (step === "over" && !isStill()) {
      state.isBeforeEnding = true;
      this.#after(BEFORE_ENDING_MS, () => this.skip());
    }
    this.#redraw();
  }

  /** @param {number} square Where the next shot to be shown has sunk a ship. */
  #sink(square) {
    const { game, shown } = this.#state;
    const [, grid] = this.#gridsOfNext();
    const ship = shipAt(square, game.waters[1 - game.gunners[shown]], game.rules);
    if (!ship) return;
    const squares = squaresOf(ship, game.rules)
      .sort((one, other) => Math.abs(one - square) - Math.abs(other - square))
      .map((one) => grid.boundsOf(one));
    const words = say("shipSunk", { ship: game.rules.kinds[ship.kind].name });
    sinking(grid, squares, words, grid === this.#elements.own);
  }

  /** The grid that the next shot comes from, and the one that it lands on. */
  #gridsOfNext() {
    const [{ game, shown }, { own, enemy }] = [this.#state, this.#elements];
    return game.gunners[shown] === game.own ? [own, enemy] : [enemy, own];
  }

  /**
   * @param {number} ms
   * @param {() => void} work
   */
  #after(ms, work) {
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      work();
    }, ms);
  }

  #cancelTimer() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#state.isBeforeEnding = false;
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
