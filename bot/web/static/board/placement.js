// Moving ships during setup. Clashes are worked out here so that they show in mid-drag, and the
// server checks the fleet again before the battle starts.

import { squaresOf } from "./chart.js";

/** @import { Rules, Ship } from "../types.js" */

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
