// Which mark goes on each square, from the shots and the crossed-off squares that the server sends.

import { say } from "../common/words.js";

/** @import { Rules, Ship, Shot, Waters } from "../types.js" */

/** @typedef {"untried" | "miss" | "hit" | "sunk" | "crossedOff"} Mark */
/** @typedef {{marks: Mark[], ships: (Ship & {sunk?: boolean})[]}} Chart */

export const MISS = 0;
export const SUNK = 2;

/**
 * @param {number} square
 * @param {Rules} rules
 */
export function nameOf(square, { letters, size }) {
  return `${letters[square % size]}${Math.floor(square / size) + 1}`;
}

/**
 * @param {Ship} ship
 * @param {Rules} rules
 */
export function squaresOf(ship, rules) {
  const step = ship.across ? 1 : rules.size;
  return Array.from({ length: rules.kinds[ship.kind].length }, (_, n) => ship.start + n * step);
}

/**
 * The grid as it stood after its first `count` shots.
 * @param {Waters} waters
 * @param {Rules} rules
 * @param {number} count
 * @param {boolean} showsAfloat Whether to show the ships that had not been sunk by then.
 * @returns {Chart}
 */
export function chartOf(waters, rules, count = waters.shots.length, showsAfloat = true) {
  /** @type {Mark[]} */
  const marks = Array(rules.size ** 2).fill("untried");
  for (const [square, outcome] of waters.shots.slice(0, count)) {
    marks[square] = outcome === MISS ? "miss" : "hit";
  }
  const ships = waters.ships.map((ship) => ({
    ...ship,
    sunk: squaresOf(ship, rules).every((square) => marks[square] === "hit"),
  }));
  for (const wreck of ships.filter((ship) => ship.sunk)) {
    for (const square of squaresOf(wreck, rules)) marks[square] = "sunk";
  }
  for (const [shot, squares] of waters.crossed_off) {
    for (const square of shot < count ? squares : []) {
      if (marks[square] === "untried") marks[square] = "crossedOff";
    }
  }
  return { marks, ships: ships.filter((ship) => ship.sunk || showsAfloat) };
}

/**
 * A shot in words, such as "E5: sank the Cruiser".
 * @param {Shot} shot
 * @param {Waters} waters
 * @param {Rules} rules
 */
export function shotText([at, outcome], waters, rules) {
  const square = nameOf(at, rules);
  const ship = waters.ships.find((one) => squaresOf(one, rules).includes(at));
  if (outcome === SUNK && ship)
    return say("shotSank", { square, ship: rules.kinds[ship.kind].name });
  return outcome === MISS ? say("shotMissed", { square }) : say("shotHit", { square });
}
