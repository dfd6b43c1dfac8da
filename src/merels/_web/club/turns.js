/** The slow games in which it is the visitor's turn, for the home page and the tab's title. */

import * as backend from "../api/backend.js";
import { opponent } from "../board/notation.js";
import { SERVERLESS } from "../core/addresses.js";
import { linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { countInTitle } from "../core/router.js";
import { daysOf, playerName, timeLeft } from "../core/words.js";

/** @import { SummaryView as Summary } from "../api/schema.js" */

const [EVERY, MOST, NAMED] = [30_000, 200, 3];
let timer = 0;

/** @param {Summary} game */
export const isYourTurn = ({ online, status, appointment, you, turn }) =>
  online && status === "playing" && !appointment && you.includes(turn);

/** @param {Summary} game */
const left = ({ clock, turn }) => clock?.[turn] ?? 0;

/** Those games, the most pressing first. It goes on looking while the visitor has any slow game. */
export async function lookForTurns() {
  if (SERVERLESS) return [];
  const running = /** @type {const} */ ({ result: "unfinished", against: "online" });
  const found = await backend.listGames(MOST, 0, running).catch(() => null);
  const slow = found?.games.filter(({ clock }) => daysOf(clock)) ?? [];
  const due = slow.filter(isYourTurn).sort((a, b) => left(a) - left(b));
  if (found) countInTitle(due.length);
  clearTimeout(timer);
  if (slow.length || !found) timer = setTimeout(lookForTurns, EVERY);
  return due;
}

/** @param {Summary[]} due */
export function turnLinks(due) {
  const links = due.slice(0, NAMED).map((game) =>
    linkButton(`/game/${game.id}`, [
      h("strong", {}, t("common.yourTurn")),
      h("bdi", {}, playerName(game, opponent(game.turn))),
      h("span", { class: "muted" }, timeLeft(left(game))),
    ]),
  );
  const count = due.length - NAMED;
  const more = count > 0 && linkButton("/games?result=unfinished", t("common.moreTurns", { count }));
  return due.length > 0 && h("div", { class: "turns" }, links, more);
}
