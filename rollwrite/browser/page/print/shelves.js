import { h } from "../shell/dom.js";
import { thumbnailOf } from "../shell/ready.js";

/**
 * The gallery, as Print, Design and Play show it.
 * @param {Py.gallery.Gallery} all
 * @param {(game: Py.gallery.GameCard) => string | false} about
 * @param {(sheet: string) => string} addressOf
 * @param {boolean} [slim]  on a phone each game has one row
 */
export function shelves(all, about, addressOf, slim = true) {
  /** @param {Py.gallery.SheetCard} card */
  const card = ({ sheet, title, description }) => {
    const src = thumbnailOf(sheet);
    return h(
      "li",
      null,
      h(
        "a",
        { href: addressOf(sheet) },
        h("div", null, h("img.paper", { loading: "lazy", src, alt: "" })),
        h("h3", null, title),
        h("p.hint", null, description),
      ),
    );
  };
  return all.games.map((game) =>
    h(
      "section.shelf",
      { class: { slim } },
      h("h2", null, game.title),
      about(game) && h("p.quiet", null, about(game)),
      h("ul", null, all.sheets.filter((sheet) => sheet.game === game.name).map(card)),
    ),
  );
}
