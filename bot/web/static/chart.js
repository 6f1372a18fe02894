// Working out what lies on each square. The server decides every rule: this is only for drawing.

import { say } from "./words.js";

/** @import { Rules, Ship, Shot, Waters } from "./types.js" */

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
 * A ship's squares and the water round them, corners included.
 * @param {Ship} ship
 * @param {Rules} rules
 */
function zoneOf(ship, rules) {
  const { size } = rules;
  return squaresOf(ship, rules).flatMap((square) =>
    [-1, 0, 1]
      .filter((right) => (square % size) + right >= 0 && (square % size) + right < size)
      .flatMap((right) => [square + right - size, square + right, square + right + size])
      .filter((near) => near >= 0 && near < size * size),
  );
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
    for (const square of rules.touching ? [] : zoneOf(wreck, rules)) {
      if (marks[square] === "untried") marks[square] = "crossedOff";
    }
  }
  return { marks, ships: ships.filter((ship) => ship.sunk || showsAfloat) };
}

/**
 * The squares where ships overlap, or touch though they may not.
 * @param {Ship[]} ships
 * @param {Rules} rules
 */
export function clashesOf(ships, rules) {
  const zones = ships.map((ship) => (rules.touching ? squaresOf : zoneOf)(ship, rules));
  return ships.flatMap((ship, own) =>
    squaresOf(ship, rules).filter((square) =>
      zones.some((zone, other) => other !== own && zone.includes(square)),
    ),
  );
}

/**
 * A ship with its start at a column and row, slid back if it would stick out of the board.
 * @param {Ship} ship
 * @param {number} column
 * @param {number} row
 * @param {Rules} rules
 * @returns {Ship}
 */
export function placedAt(ship, column, row, { kinds, size }) {
  const { length } = kinds[ship.kind];
  /** @type {(at: number, extent: number) => number} */
  const inside = (at, extent) => Math.max(0, Math.min(at, size - extent));
  const [width, height] = ship.across ? [length, 1] : [1, length];
  return { ...ship, start: inside(row, height) * size + inside(column, width) };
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
