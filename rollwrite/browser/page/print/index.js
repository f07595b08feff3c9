/** Print: `#/print` is the gallery, and `#/print/SHEET?choices` one sheet. */

import { address } from "../shell/places.js";
import { gallery } from "../shell/settings.js";
import { heading } from "../shell/widgets.js";
import { has, t } from "../shell/words.js";
import { openSheet } from "./sheet.js";
import { shelves } from "./shelves.js";

/**
 * @param {import("../shell/places.js").Place} place
 * @returns {Promise<import("../shell/places.js").Screen>}
 */
export async function open(place) {
  const all = await gallery();
  if (place.path.length) return openSheet(place, all);
  const view = () => [
    heading(t("print.title"), { under: t("print.about") }),
    shelves(
      all,
      ({ name }) => has(`print.about_${name}`) && t(`print.about_${name}`),
      (sheet) => address(["print", sheet]),
      false,
    ),
  ];
  return { title: () => t("shell.part_print"), view };
}
