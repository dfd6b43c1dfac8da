/** /t/CODE: a tournament for its players, its organiser and whoever looks on. */

import * as backend from "../api/backend.js";
import { invitation } from "../club/invitation.js";
import { button, dropdown, guarded, nicknameField } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { refresh } from "../core/router.js";
import { variantOf } from "../core/variants.js";
import { saveFile } from "../files/download.js";
import { entrantsForm } from "../tournament/entrants.js";
import { followTournament } from "../tournament/follow.js";
import { organiserPanel, playerTool, resultTool, takeOverCard } from "../tournament/organiser.js";
import { pairingsList, seats } from "../tournament/pairings.js";
import { playerCard } from "../tournament/player.js";
import { standingsTable } from "../tournament/standings.js";
import { watchWhole } from "../tournament/watch.js";
import { factsOf, stageName, tournamentName } from "../tournament/words.js";

/** @import { Child } from "../core/dom.js" */
/** @import { TournamentView as Tournament } from "../api/schema.js" */

/**
 * A card that can be printed by itself, under the tournament's heading.
 * @param {string} title
 * @param {Child[]} content
 */
function sheet(title, ...content) {
  function print(/** @type {any} */ { currentTarget }) {
    const card = currentTarget.closest("section");
    card.dataset.printing = "";
    addEventListener("afterprint", () => delete card.dataset.printing, { once: true });
    window.print();
  }
  const look = { class: "button small", "aria-label": t("tournament.printOne", { title }) };
  const head = [h("h2", {}, title), button(t("tournament.print"), print, look)];
  const card = { class: "card stack sheet", "data-key": title };
  return h("section", card, h("div", { class: "row apart" }, head), ...content);
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ params, catalogue, signal, setTitle }) {
  const [first, visitor] = await Promise.all([
    backend.getTournament(decodeURIComponent(params.id)),
    backend.me(),
  ]);
  const { id, code } = first;
  const { organiser } = first.you;
  setTitle(tournamentName(first));
  const take = watchWhole(first, draw, refresh, signal);
  const stage = h("span", { class: "tag live" });
  const [own, sheets] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const name = nicknameField(visitor.nickname);
  name.required = true;
  const enter = async () => take(await backend.joinTournament(id, name.value));
  const join = h("button", { class: organiser ? "button" : "button primary" }, t("common.join"));
  const form = h(
    "form",
    { class: "card stack", onsubmit: guarded(enter) },
    h("h2", {}, organiser ? t("tournament.playToo") : t("tournament.yourName")),
    h("div", { class: "row" }, name, join),
  );
  const entrants = entrantsForm(id, take);
  const codeRow = [h("h2", {}, t("tournament.code")), h("strong", { class: "code" }, code)];
  const invite = h("section", { class: "card stack" }, h("div", { class: "row apart" }, codeRow));
  /** @type {number | undefined} the player whose league games are listed, or -1 for all */
  let chosen;

  /**
   * @param {Tournament} tournament
   * @param {Tournament["rounds"][number]["pairings"]} pairings
   */
  const list = ({ you }, pairings) =>
    pairingsList(pairings, you.nickname, organiser ? (game) => resultTool(id, game, take) : undefined);

  /** A league has too many games to show at once, so it begins with the visitor's own. */
  function leagueSheet(/** @type {Tournament} */ tournament) {
    const { rounds, standings, you } = tournament;
    const whose = standings.find((line) =>
      chosen === undefined ? line.nickname === you.nickname : line.player === chosen,
    );
    const options = [...standings]
      .sort((a, b) => a.nickname.localeCompare(b.nickname))
      .map((line) => [line.player, line.nickname]);
    const onchange = (/** @type {any} */ { target }) => {
      chosen = Number(target.value);
      draw(tournament);
    };
    const named = { "aria-label": t("tournament.player"), "data-key": "whose", onchange };
    const games = whose
      ? list(tournament, rounds.flatMap(({ pairings }) => pairings.filter((one) => one.game && seats(one, whose.nickname))))
      : rounds.flatMap(({ pairings }, index) => [
          h("h3", {}, t("tournament.round", { number: index + 1 })),
          list(tournament, pairings),
        ]);
    return sheet(t("tournament.games"), dropdown(named, [[-1, t("tournament.allGames")], ...options], whose?.player), games);
  }

  /** @param {"csv" | "pgn"} format */
  const save = (format) => async () => saveFile(await backend.exportTournament(id, format));

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const { you, status, league, rounds, standings } = tournament;
    if (you.organiser !== organiser) return void refresh();
    const over = status === "over";
    const open = !over && tournament.rounds_to_come;
    const released = standings.some((line) => line.released);
    if (you.nickname && !over && tournament.live) followTournament(id);
    fill(stage, stageName(tournament));
    form.hidden = you.nickname !== null || !(open || released);
    entrants.hidden = !open;
    invite.hidden = over;
    fill(
      own,
      you.nickname !== null && !over && playerCard(tournament, take),
      !over && form.hidden && !you.nickname && !organiser && h("p", { class: "card" }, t("error.last-round")),
      organiser && organiserPanel(tournament, take),
      !organiser && visitor.host && takeOverCard(id, take),
    );
    const files = [button(t("tournament.csv"), save("csv")), button(t("tournament.pgn"), save("pgn"))];
    const table = sheet(
      t("tournament.standings"),
      standingsTable(tournament, organiser ? (line) => playerTool(id, line, take) : undefined),
      rounds.length > 0 && h("div", { class: "row" }, files),
    );
    const lists = league
      ? rounds.slice(0, 1).map(() => leagueSheet(tournament))
      : rounds.map(({ pairings }, index) =>
          sheet(t("tournament.round", { number: index + 1 }), list(tournament, pairings)),
        );
    lists.reverse();
    // A running round matters more than the table, but all of a league's games are too many.
    const above = status === "playing" && (!league || you.nickname) ? 1 : 0;
    fill(sheets, lists.slice(0, above), table, lists.slice(above));
  }

  draw(first);
  if (organiser) invite.append(await invitation(() => backend.tournamentInvitation(id)));
  return h(
    "div",
    { class: organiser ? "page tournament organised" : "page narrow tournament" },
    h(
      "header",
      { class: "stack" },
      h("div", { class: "row" }, h("h1", {}, h("bdi", {}, tournamentName(first))), stage),
      h("p", { class: "muted" }, factsOf(first, variantOf(catalogue, first))),
    ),
    h("div", { class: "stack controls" }, organiser ? [own, invite, entrants, form] : [form, own]),
    sheets,
  );
}
