/** The designs that are kept, and their addresses. An address holds the whole design too. */

import { copyAddress } from "../shell/art.js";
import { address } from "../shell/places.js";
import { kept } from "../shell/store.js";

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {string} sheet
 * @property {string} game
 * @property {string} title
 * @property {number} changed
 * @property {boolean} [unranked]  from the first release: its ranks were still to be set
 */

export const designs = kept("design", 1, () => ({ designs: /** @type {Kept[]} */ ([]) }));

/** @param {string} id */
export function keptDesign(id) {
  return designs.value.designs.find((one) => one.id === id);
}

/**
 * @param {string} id
 * @param {Py.designing.Design} design
 */
export function keep(id, { sheet, game, title }) {
  const others = designs.value.designs.filter((one) => one.id !== id);
  designs.value.designs = [...others, { id, sheet, game, title, changed: Date.now() }];
  designs.save();
}

/** @param {string} sheet */
export function copyLink(sheet) {
  return copyAddress(address(["design", "edit", sheet]));
}
