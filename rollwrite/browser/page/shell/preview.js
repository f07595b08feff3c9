/** A page as it will print, with a way to the other pages. */

import { h } from "./dom.js";
import { addressOf } from "./files.js";
import { iconButton } from "./widgets.js";
import { t } from "./words.js";

/** @type {WeakMap<Py.printing.Preview, Blob>} */
const pictures = new WeakMap();

/**
 * @param {object} state
 * @param {string} state.title
 * @param {Py.printing.Preview | null} state.preview
 * @param {string} [state.standIn]  the address of a picture to show while there is no preview
 * @param {boolean} [state.stale]  it is not yet, or cannot be, what was chosen
 * @param {(page: number) => unknown} state.turnTo
 */
export function previewView({ title, preview, standIn, stale, turnTo }) {
  if (preview && !pictures.has(preview)) {
    pictures.set(preview, new Blob([preview.drawing], { type: "image/svg+xml" }));
  }
  const picture = preview && pictures.get(preview);
  const src = picture ? addressOf(picture) : standIn;
  const { page, pages } = preview ?? { page: 0, pages: 1 };
  return h(
    "figure.preview",
    { class: { stale }, "aria-busy": Boolean(stale) },
    h("div", null, src && h("img.paper", { src, alt: t("shell.preview", { title }) })),
    pages > 1 &&
      h(
        "figcaption",
        null,
        iconButton("back", t("shell.earlier_page"), () => turnTo(page - 1), page === 0),
        t("shell.page_of", { page: page + 1, pages }),
        iconButton("next", t("shell.later_page"), () => turnTo(page + 1), page === pages - 1),
      ),
  );
}
