/** A game round a board, in sentences. */

import { language, t } from "../shell/words.js";

/** @param {string} hole */
export function holeName(hole) {
  return hole === "base" || hole === "centre" ? t(`play.hole_${hole}`) : hole;
}

/**
 * @param {Py.race.Route} route
 * @param {boolean} short  it stands beside others
 */
export function routeName({ move, captures }, short) {
  const [from, to] = move.split("-");
  const where = short ? "to" : from === "base" ? "come_out" : "move_to";
  const words = to === "centre" ? t("play.to_centre") : t(`play.${where}`, { hole: to });
  return captures.length ? t("play.and_capture", { move: words }) : words;
}

export class RaceWords {
  #seats;

  /** @param {Record<string, Py.race.Seat>} seats */
  constructor(seats) {
    this.#seats = seats;
  }

  /** @param {...(string | null)} players */
  names(...players) {
    const shown = players.map((name) => this.#seats[`${name}`].shown);
    return new Intl.ListFormat(language()).format(shown);
  }

  /** @param {Py.race.PastRoll} told */
  told({ player, die, move, captures }) {
    const [from, to] = move.split("-").map(holeName);
    const key = move === "pass" ? "passed" : move ? "moved" : "rolled";
    const said = t(`play.${key}`, { name: this.names(player), die, from, to });
    return [said, captures.length && t("play.captured", { name: this.names(...captures) })]
      .filter(Boolean)
      .join(" ");
  }

  /**
   * What is to be done.
   * @param {Py.race.Played} now
   * @param {{isBot: boolean, ownDie: boolean, hasRoutes: boolean}} state
   */
  due({ winners, turn, mover, opening, die, choices }, { isBot, ownDie, hasRoutes }) {
    if (winners.length) {
      return t(winners.length > 1 ? "play.team_wins" : "play.wins", {
        name: this.names(...winners),
      });
    }
    const canMove = choices.some(({ routes }) => routes.length);
    const rolling = opening ? "roll_for_start" : ownDie ? "enter_roll" : "to_roll";
    const moving = hasRoutes ? "choose_end" : canMove ? "choose_marble" : "no_move";
    const said = t(`play.${isBot ? "bot_plays" : die ? moving : rolling}`, {
      name: this.names(turn),
      die,
    });
    return turn === mover ? said : `${said} ${t("play.for_partner", { name: this.names(mover) })}`;
  }
}
