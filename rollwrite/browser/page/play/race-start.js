/** Before a game round a board: who sits where, their names, the dice, and the house rules. */

import { Draft, settled } from "../design/draft.js";
import { controls, failureInView, houseRules } from "../design/settings.js";
import { h } from "../shell/dom.js";
import { Failure } from "../shell/failure.js";
import { address, remember } from "../shell/places.js";
import { Answer, ask } from "../shell/python.js";
import { actionBar, button, choice, folded, heading, textBox } from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { boardPicture, marbleIcon } from "./board.js";
import { begin } from "./games.js";

const SITTERS = ["person", "bot", "nobody"];

/**
 * @param {import("../shell/places.js").Place} place
 * @param {Py.designing.Design} design
 * @param {string} title
 * @returns {Promise<import("../shell/places.js").Screen>}
 */
export async function openRaceStart({ query, signal }, design, title) {
  const board = new Answer("race.board", signal);
  const draft = new Draft(design, () => {
    if (signal.aborted) return;
    board.ask({ sheet: draft.design.sheet });
    changed();
  });
  const first = await board.ask({ sheet: design.sheet });
  if (!first) throw board.failure ?? new Failure("stopped");
  const { seats } = first.value;
  const given = query.get("seats")?.split(".") ?? [];
  const sitters = seats.map((_, n) => SITTERS.find((one) => one === given[n]) ?? SITTERS[n && 1]);
  const names = seats.map((_, n) => query.get(`name-${n + 1}`) ?? "");
  const wereNamed = names.some(Boolean);
  const chosen = { ownDie: query.has("own-die"), gentle: query.has("gentle") };
  /** @type {Failure | null} */
  let failure = null;

  function changed() {
    failure = null;
    const choices = { seats: sitters.join("."), "own-die": chosen.ownDie, gentle: chosen.gentle };
    const named = Object.fromEntries(names.map((name, n) => [`name-${n + 1}`, name]));
    remember(address(["play", "new", draft.design.sheet], { ...choices, ...named }));
  }

  async function start() {
    await settled();
    const { sheet, game } = draft.design;
    const taken = seats
      .map(({ name }, n) => [name, sitters[n]])
      .filter(([, who]) => who !== "nobody");
    try {
      if (!sitters.includes("person")) throw new Failure("refused", t("play.nobody_plays"));
      const players = taken.map(([name]) => name);
      const people = Object.fromEntries(
        seats
          .map(({ name }, n) => [name, sitters[n] === "person" ? names[n].trim() : ""])
          .filter(([, person]) => person),
      );
      await ask("race.turn", { sheet, players, names: people, moves: [], seed: "" }, { signal });
      const bot = chosen.gentle ? "greedy" : "strong";
      const { ownDie } = chosen;
      begin({ game, sheet, title, seats: Object.fromEntries(taken), names: people, ownDie, bot });
    } catch (error) {
      failure = Failure.from(error);
    }
  }

  /**
   * @param {Py.race.Seat} seat
   * @param {number} n
   */
  function seatLine(seat, n) {
    /** @param {string} who */
    const seatThem = (who) => {
      sitters[n] = who;
      changed();
    };
    /** @type {[string, string][]} */
    const named = SITTERS.map((who) => [who, t(`play.${who}`)]);
    return h(
      "div.seat",
      null,
      h("span.label", { "aria-hidden": true }, marbleIcon(seat), h("span", null, seat.shown)),
      choice(seat.shown, named, sitters[n], seatThem, { unlabelled: true }),
    );
  }

  /**
   * @param {Py.race.Seat} seat
   * @param {number} n
   */
  function nameBox(seat, n) {
    /** @param {string} name */
    const type = (name) => {
      names[n] = name;
      changed();
    };
    return sitters[n] === "person" && textBox(seat.shown, names[n], type, { maxlength: 60 });
  }

  /**
   * @param {keyof typeof chosen} name
   * @param {string} label
   * @param {[string, string]} words  for off and on
   * @param {string} [hint]
   */
  function either(name, label, [off, on], hint) {
    /** @param {boolean} value */
    const choose = (value) => {
      chosen[name] = value;
      changed();
    };
    /** @type {[boolean, string][]} */
    const both = [
      [false, t(off)],
      [true, t(on)],
    ];
    return choice(t(label), both, chosen[name], choose, { hint: hint && t(hint) });
  }

  const view = () =>
    h(
      "div.stack.race-start",
      { "aria-busy": draft.waiting > 0 },
      heading(title, { back: "#/play" }),
      h(
        "div.split",
        null,
        h("div.stays", null, boardPicture(board.value, title, board.busy)),
        h(
          "div.stack",
          null,
          actionBar(button(t("play.start"), start, { kind: "primary" })),
          failureInView(failure, start),
          h(
            "div.card",
            null,
            either(
              "ownDie",
              "play.where",
              ["play.on_screen", "play.on_board"],
              chosen.ownDie ? "play.on_board_hint" : "play.on_screen_hint",
            ),
          ),
          h(
            "section.card.lines",
            { "aria-label": t("play.who_plays") },
            seats.map(seatLine),
            controls(draft, "teams"),
            sitters.includes("bot") &&
              either("gentle", "play.bots", ["play.strong", "play.greedy"]),
          ),
          sitters.includes("person") &&
            folded(
              t("play.people"),
              { summary: t("play.about_people"), open: wereNamed },
              seats.map(nameBox),
            ),
          h("h2.label", null, t("play.house_rules")),
          houseRules(draft),
        ),
      ),
    );
  return { title: () => title, view, inner: true };
}
