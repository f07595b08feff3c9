/** The designs that are kept, and their addresses. An address holds the whole design too. */

import { copy } from "../shell/files.js";
import { address } from "../shell/places.js";
import { kept } from "../shell/store.js";

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {string} sheet
 * @property {string} game
 * @property {string} title
 * @property {number} changed
 * @property {boolean} unranked  the game has changed since its ranks were set
 */

export const designs = kept("design", 1, () => ({ designs: /** @type {Kept[]} */ ([]) }));

/** @param {string} id */
export function keptDesign(id) {
  return designs.value.designs.find((one) => one.id === id);
}

/**
 * @param {string} id
 * @param {Py.designing.Design} design
 * @param {boolean} unranked
 */
export function keep(id, { sheet, game, title }, unranked) {
  const others = designs.value.designs.filter((one) => one.id !== id);
  designs.value.designs = [...others, { id, sheet, game, title, changed: Date.now(), unranked }];
  designs.save();
}

/**
 * @param {string} id
 * @param {string} sheet
 */
export function copyLink(id, sheet) {
  const link = address(["design", "edit", sheet], { unranked: keptDesign(id)?.unranked });
  return copy(new URL(link, location.href).href);
}
