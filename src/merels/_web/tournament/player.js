/** A player's own card: what they are waiting for, and how to leave or come back. */

import * as backend from "../api/backend.js";
import { button, confirm, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { colourName, isolated } from "../core/words.js";
import { gamesOf, seats } from "./pairings.js";

/** @import { TournamentView as Tournament } from "../api/schema.js" */

/** @param {Tournament} tournament */
function prospect({ you, status, system, league, live, rounds, rounds_to_come }) {
  if (you.status !== "playing") return t(`tournament.you.${you.status}`);
  const name = isolated(you.nickname ?? "");
  if (league) return t("tournament.you.league", { name });
  if (you.game) return t("tournament.you.turn");
  const pairings = status === "playing" ? (rounds.at(-1)?.pairings ?? []) : [];
  const at = pairings.findIndex((pairing) => seats(pairing, you.nickname));
  const game = pairings[at] && gamesOf(pairings[at]).find(({ result }) => !result);
  if (game) {
    const white = game.white === you.nickname;
    const [colour, other] = [colourName(white ? "white" : "black"), white ? game.black : game.white];
    return t("tournament.you.onBoard", { number: at + 1, colour, name: isolated(other) });
  }
  if (pairings[at]?.black === null) {
    return system === "swiss" ? t("tournament.you.bye") : t("tournament.you.rest");
  }
  if (!rounds_to_come) return t("tournament.you.last");
  return live ? t("tournament.you.wait", { name }) : t("tournament.you.in", { name });
}

/**
 * @param {Tournament} tournament
 * @param {import("./organiser.js").Show} show
 */
export function playerCard(tournament, show) {
  const { id, you, league, rounds_to_come, standings } = tournament;
  /** @param {string} name */
  const join = async (name) => show(await backend.joinTournament(id, name));

  async function leave() {
    const final = league || !rounds_to_come;
    const body = final ? t("tournament.leaveForGood") : t("tournament.leaveHow");
    const question = { title: t("tournament.leaveAsk"), body, yes: t("tournament.leave") };
    if (await confirm({ ...question, danger: true })) show(await backend.leaveTournament(id));
  }

  /** @param {string} name of a released place */
  function takePlace(name) {
    const title = t("tournament.takePlace", { name: isolated(name) });
    const body = t("tournament.takePlaceHow", { name: isolated(you.nickname ?? "") });
    return button(title, async () => (await confirm({ title, body, yes: title })) && join(name));
  }

  const back = () => join(you.nickname ?? "");
  return h(
    "section",
    { class: "card row own" },
    h("p", { class: "grow", role: "status" }, prospect(tournament)),
    you.game && !league && linkButton(`/game/${you.game}`, t("common.toGame"), true),
    you.status === "playing" && button(t("tournament.leave"), leave),
    you.status === "left" &&
      rounds_to_come &&
      button(t("tournament.return"), back, { class: "button primary" }),
    standings
      .filter(({ released, nickname }) => released && nickname !== you.nickname)
      .map(({ nickname }) => takePlace(nickname)),
  );
}
