/** After a game for one: the sum, and each field beside the best that its dice allowed. */

import { drawn, TappableField } from "../field/field.js";
import { h } from "../shell/dom.js";
import { address, go } from "../shell/places.js";
import { Answer } from "../shell/python.js";
import { actionBar, button, failureNote, heading, note, working } from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { logButtons } from "./games.js";
import { sitDown } from "./solo.js";

/**
 * @param {import("../shell/places.js").Place} place
 * @param {import("./games.js").Game} game
 * @returns {Promise<import("../shell/places.js").Screen>}
 */
export async function openReview({ signal }, game) {
  const { table, picture } = await sitDown(game, signal);
  const { fields, hammer_score, total, rank } = table.now.position;
  const review = new Answer("solo.review", signal);
  const start = () => review.ask({ sheet: game.sheet, moves: game.moves });
  const drawers = picture.fields.map(() => [new TappableField(), new TappableField()]);

  /**
   * @param {number} index
   * @param {Py.fields.FieldScore | null | undefined} score
   * @param {"played" | "best"} which
   */
  const figure = (index, score, which) =>
    score &&
    h(
      "figure",
      null,
      drawers[index][Number(which === "best")].view({
        picture: picture.fields[index],
        art: picture.art,
        bulls: score.bulls,
        pens: score.pens,
        fences: score.fences.map((name) => ({ name })),
      }),
      h("figcaption", null, t(`play.as_${which}`), " ", h("span.written", null, score.score)),
    );

  /**
   * @param {Py.solo.Reviewed} reviewed
   * @param {number} index
   */
  const fieldCard = ({ verdict, advice, best }, index) =>
    h(
      "section.card.stack",
      null,
      h("h2.label", null, verdict),
      best &&
        h("div.pair", null, figure(index, fields[index], "played"), figure(index, best, "best")),
      advice.length > 0 &&
        h(
          "ul.advice",
          null,
          advice.map((text) => h("li", null, text)),
        ),
    );

  const sum = () =>
    h(
      "div.result",
      null,
      h("img", { src: drawn(picture.art.bull), alt: "" }),
      h("p.rank", null, rank),
      h(
        "p.terms",
        null,
        fields.map(({ name, score }) => [
          h("span", null, h("span.badge", null, name), h("span.written", null, score)),
          " + ",
        ]),
        h(
          "span",
          null,
          h("img", { src: drawn(picture.art.hammer), alt: t("score.hammers") }),
          h("span.written", null, hammer_score),
        ),
      ),
      h("p.total", null, t("score.total"), h("span.box.sum.written", null, total)),
    );

  function found() {
    const stop = () => review.stop();
    if (review.busy)
      return working({ label: t("play.reviewing"), progress: review.progress, stop });
    if (review.value) return note("info", review.value.verdict);
    return failureNote(review.failure, start) ?? button(t("play.review"), start);
  }

  const view = () =>
    h(
      "div.narrow.stack.review",
      null,
      heading(t("play.how_you_did"), { back: address(["play", "game", game.id]) }),
      sum(),
      actionBar(button(t("play.again"), () => go(game.again), { kind: "primary", icon: "again" })),
      h("div.row.helps", null, logButtons(game, table)),
      failureNote(table.failure),
      h("div", { role: "status" }, found()),
      review.value?.fields.map(fieldCard),
    );

  start();
  return { title: () => t("play.how_you_did"), view, inner: true };
}
