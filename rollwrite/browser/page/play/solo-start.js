/** Before a game for one: how it goes, and which dice. */

import { drawn } from "../field/field.js";
import { h } from "../shell/dom.js";
import { address, remember } from "../shell/places.js";
import { Answer } from "../shell/python.js";
import { newId } from "../shell/store.js";
import { actionBar, button, choice, failureNote, heading, working } from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { die } from "./dice.js";
import { begin } from "./games.js";

/**
 * @param {import("../shell/places.js").Place} place
 * @param {Py.designing.Design} design
 * @param {string} title
 * @returns {import("../shell/places.js").Screen}
 */
export function openSoloStart({ query, signal }, design, title) {
  const { sheet, game, picture, prints_rolls } = design;
  const listing = new Answer("solo.with_rolls", signal);
  let printed = query.has("printed");

  /** @param {boolean} chosen */
  function choose(chosen) {
    printed = chosen;
    listing.stop();
    listing.failure = null;
    remember(signal, address(["play", "new", sheet], { printed }));
  }

  async function start() {
    if (signal.aborted) return;
    if (prints_rolls || !printed) return begin({ game, sheet, title });
    const listed = await listing.ask({ sheet, seed: newId() });
    if (listed) begin({ game, sheet: listed.value, title });
  }

  /** @param {string} name */
  const art = (name) => h("img", { src: drawn(picture?.art[name] ?? ""), alt: "" });
  /** @param {string} name */
  const isZero = (name) => design.settings.some((one) => one.name === name && one.value === 0);
  /**
   * @param {string} key
   * @param {import("../shell/dom.js").Child} drawing
   */
  const step = (key, drawing) =>
    h(
      "li",
      null,
      h("span", { "aria-hidden": true }, drawing),
      h("p.label", null, t(`play.how_${key}`), h("span.hint", null, t(`play.how_${key}_more`))),
    );
  /** @type {[boolean, string][]} */
  const kinds = [
    [false, t("play.dice_screen")],
    [true, t("play.dice_printed")],
  ];
  const stop = () => listing.stop();
  const view = () =>
    h(
      "div.narrow.stack",
      null,
      heading(title, { back: "#/play" }),
      h(
        "ol.how",
        null,
        step("pen", art("bull")),
        step("roll", die(5)),
        step(isZero("post_points") ? "bare_posts" : "posts", art("post")),
        step(isZero("hammers") ? "no_hammers" : "hammers", art("hammer")),
      ),
      h(
        "div.card",
        null,
        prints_rolls
          ? h("p", null, t("play.has_printed"))
          : choice(t("play.dice"), kinds, printed, choose, {
              hint: t(printed ? "play.dice_printed_hint" : "play.dice_screen_hint"),
            }),
      ),
      failureNote(listing.failure, start),
      actionBar(
        listing.busy
          ? working({ label: t("shell.opening"), stop })
          : button(t("play.start"), start, { kind: "primary" }),
      ),
    );
  return { title: () => title, view, inner: true };
}
