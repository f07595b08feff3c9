/** The designs that are kept, and their addresses. An address holds the whole design too. */

import { copyAddress } from "../shell/art.js";
import { address, remember } from "../shell/places.js";
import { kept, newId } from "../shell/store.js";

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {string} sheet
 * @property {string} game
 * @property {string} title
 * @property {number} changed
 * @property {Py.designing.Design["aside"]} [aside]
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
export function keep(id, { sheet, game, title, aside }) {
  const all = designs.value.designs;
  const at = all.findIndex((one) => one.id === id);
  all[at < 0 ? all.length : at] = { id, sheet, game, title, aside, changed: Date.now() };
  designs.save();
}

/**
 * Which design an address means. An entry of the history that has been shown before follows its
 * design, however that has changed since. A new address means the design that it holds, and if
 * another is kept under its id, that one is left alone.
 *
 * @param {string} sheet
 * @param {string | null} asked  the id in the address
 * @returns {string}
 */
export function idOf(sheet, asked) {
  const isFree = asked && (keptDesign(asked)?.sheet ?? sheet) === sheet;
  return history.state?.design ?? (isFree ? asked : newId());
}

/**
 * @param {AbortSignal} signal
 * @param {string} screen
 * @param {string} id
 * @param {string} sheet
 * @param {Record<string, string | number | null>} where
 */
export function rememberDesign(signal, screen, id, sheet, where) {
  remember(signal, address(["design", screen, sheet], { ...where, id }), { design: id });
}

/** @param {string} sheet */
export function copyLink(sheet) {
  return copyAddress(address(["design", "edit", sheet]));
}
