// Which mark goes on each square, from the shots and the crossed-off squares that the server sends.

import { say } from "../common/words.js";

/** @import { Rules, Ship, Shot, Waters } from "../types.js" */

/** @typedef {"untried" | "miss" | "hit" | "sunk" | "crossedOff"} Mark */
/** @typedef {{total: number, left: number}} Count A line's ship squares, and those not yet hit. */
/**
 * @typedef {object} Chart
 * @property {Mark[]} marks
 * @property {(Ship & {sunk?: boolean})[]} ships
 * @property {{rows: Count[], columns: Count[]} | null} counts Only Sonar has them.
 */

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
  for (const [fired, squares] of waters.crossed_off) {
    for (const square of fired <= count ? squares : []) {
      if (marks[square] === "untried") marks[square] = "crossedOff";
    }
  }
  const hits = [...marks.keys()].filter((square) => ["hit", "sunk"].includes(marks[square]));
  /** @type {(totals: number[], lineOf: (square: number) => number) => Count[]} */
  const counted = (totals, lineOf) =>
    totals.map((total, line) => ({
      total,
      left: total - hits.filter((square) => lineOf(square) === line).length,
    }));
  const counts = waters.counts && {
    rows: counted(waters.counts.rows, (square) => Math.floor(square / rules.size)),
    columns: counted(waters.counts.columns, (square) => square % rules.size),
  };
  return { marks, ships: ships.filter((ship) => ship.sunk || showsAfloat), counts };
}

/**
 * The ship that lies on a square, if the member may see it.
 * @param {number} square
 * @param {Waters} waters
 * @param {Rules} rules
 */
export function shipAt(square, waters, rules) {
  return waters.ships.find((ship) => squaresOf(ship, rules).includes(square));
}

/**
 * A shot in words, such as "E5: sank the Cruiser".
 * @param {Shot} shot
 * @param {Waters} waters
 * @param {Rules} rules
 */
export function shotText([at, outcome], waters, rules) {
  const square = nameOf(at, rules);
  const ship = shipAt(at, waters, rules);
  if (outcome === SUNK && ship)
    return say("shotSank", { square, ship: rules.kinds[ship.kind].name });
  return outcome === MISS ? say("shotMissed", { square }) : say("shotHit", { square });
}
