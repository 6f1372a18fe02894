// What the battle screen knows, and questions about it. Nothing here touches the page.

import { chartOf, MISS } from "../board/chart.js";

/** @import { Game, Hint, Shot } from "../types.js" */

/**
 * @typedef {object} State
 * @property {Game} game The latest scene from the server.
 * @property {number} shown How many of the game's shots are on the screen. With 10 of 12, two are
 *   waiting to be animated.
 * @property {number[]} pending Squares that were fired at, and whose answers have yet to come.
 * @property {number[]} picks The squares picked for a salvo, which may be ahead of the server's.
 * @property {number} unsavedPicks How many changes to `picks` the server has yet to confirm.
 * @property {Hint | null} hint The latest hint, which may be for an earlier turn.
 * @property {boolean} isBeforeEnding Whether the ending is waiting for the last ship to go down.
 * @property {number[]} marked In Sonar, the squares that the member has marked as water.
 * @property {boolean} isMarking Whether a tap marks a square, and does not fire at it.
 */

/**
 * @param {Game} game
 * @returns {State}
 */
export function newState(game) {
  return {
    game,
    shown: game.gunners.length,
    pending: [],
    picks: [],
    unsavedPicks: 0,
    hint: null,
    isBeforeEnding: false,
    marked: [],
    isMarking: false,
  };
}

/**
 * Take in a new scene. Picks that are still being saved are kept, unless a shot has been fired.
 * @param {State} state
 * @param {Game} game
 */
export function setGame(state, game) {
  const hasNewShots = game.gunners.length !== state.game.gunners.length;
  if (!state.unsavedPicks || hasNewShots) state.picks = game.picks;
  // An opponent's shots come before those fired ahead, so they can't be played as an ending.
  if (firstChange(state.game, game) < state.game.gunners.length) state.shown = game.gunners.length;
  state.game = game;
}

/**
 * How many shots two scenes of a game agree on, from the first.
 * @param {Game} before
 * @param {Game} after
 */
function firstChange(before, after) {
  const index = before.gunners.findIndex((gunner, at) => gunner !== after.gunners[at]);
  return index < 0 ? before.gunners.length : index;
}

/** @param {State} state */
export function hasShotsToShow({ game, shown }) {
  return shown < game.gunners.length;
}

/**
 * Whether every shot of the game has been played out on the screen.
 * @param {State} state
 */
export function isCaughtUp(state) {
  return !hasShotsToShow(state) && !state.isBeforeEnding;
}

/**
 * Whether the member can mark squares as water, which they can while they play Sonar.
 * @param {Game} game
 */
export function canMark({ waters, own, step }) {
  return waters[1 - own].counts !== null && step === "fire";
}

/**
 * The hint, if it is for the turn that the member is about to take.
 * @param {State} state
 */
export function currentHint({ game, hint }) {
  return hint?.seen === game.gunners.length && game.step === "fire" ? hint : null;
}

/**
 * What a command says it has seen, so that the server can ignore a repeat.
 * @param {Game} game
 */
export function seenIn(game) {
  return game.gunners.length;
}

/**
 * The mark on a square of the enemy's grid, counting shots that have yet to be animated.
 * @param {Game} game
 * @param {number} square
 */
export function markAt({ waters, own, rules }, square) {
  return chartOf(waters[1 - own], rules).marks[square];
}

/**
 * A side's shots among the game's first `count`.
 * @param {Game} game
 * @param {number} gunner
 * @param {number} count
 */
export function shotsBy({ gunners, waters }, gunner, count) {
  const fired = gunners.slice(0, count).filter((one) => one === gunner).length;
  return waters[1 - gunner].shots.slice(0, fired);
}

/**
 * One of the game's shots, whichever side fired it.
 * @param {Game} game
 * @param {number} index
 * @returns {Shot}
 */
export function shotAt(game, index) {
  return shotsBy(game, game.gunners[index], index + 1).at(-1) ?? [0, MISS];
}

/**
 * The shots of a side's latest turn on the screen.
 * @param {State} state
 * @param {number} gunner
 * @returns {Shot[]}
 */
export function latestVolley({ game, shown }, gunner) {
  const { gunners, is_hunt, is_ahead, own } = game;
  const last = gunners.slice(0, shown).lastIndexOf(gunner);
  const isOneShot = is_hunt || (is_ahead && gunner === own);
  const first = isOneShot ? last : gunners.slice(0, last + 1).lastIndexOf(1 - gunner) + 1;
  return last < 0 ? [] : shotsBy(game, gunner, shown).slice(first - last - 1);
}
