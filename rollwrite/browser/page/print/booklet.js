/** More sheets and boards in the same PDF: the built-in ones, and the user's designs. */

import { designs } from "../design/designs.js";
import { h } from "../shell/dom.js";
import { folded, iconButton, menu } from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { MOST_IN_BOOKLET } from "./choices.js";
import { control } from "./controls.js";

/**
 * @param {import("./controls.js").Form} form
 * @param {Py.gallery.SheetCard[]} cards  of the built-in sheets, and of those in the booklet
 */
export function bookletControls(form, cards) {
  const { more, puzzles, options } = form.choices;
  const titles = new Map([...designs.value.designs, ...cards].map((one) => [one.sheet, one.title]));
  /**
   * @param {string} sheet
   * @param {number} index
   */
  const line = (sheet, index) => {
    const title = titles.get(sheet) ?? "";
    const remove = () => {
      more.splice(index, 1);
      form.changed();
    };
    return h(
      "div.line",
      null,
      h("span.label", null, `${index + 2}. ${title}`),
      iconButton("bin", t("design.remove", { title }), remove),
    );
  };
  /** @param {string} sheet */
  const add = (sheet) => {
    if (sheet) more.push(sheet);
    form.changed();
  };
  const offered = menu(t("print.add_sheet"), [["", t("print.choose_font")], ...titles], "", add);
  return folded(
    t("print.booklet"),
    { summary: t("print.booklet_about"), open: more.length > 0 || Boolean(options.cover) },
    !puzzles && more.map(line),
    // With a new key, the menu starts afresh after each choice.
    !puzzles &&
      more.length < MOST_IN_BOOKLET && [
        { ...offered, properties: { ...offered.properties, key: more.length } },
      ],
    control(form, "cover"),
  );
}
