/** /t/CODE: a tournament for its players, its organiser and whoever looks on. */

import * as backend from "../api/backend.js";
import { invitation } from "../club/invitation.js";
import { hrefOf } from "../core/addresses.js";
import { button, confirm, guarded, nicknameField } from "../core/controls.js";
import { fill, h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { refresh } from "../core/router.js";
import { findVariant } from "../core/variants.js";
import { saveFile } from "../files/download.js";
import { followTournament } from "../tournament/follow.js";
import { organiserPanel, playerTool, resultTool } from "../tournament/organiser.js";
import { pairingsList, standingsTable } from "../tournament/standings.js";
import { watchWhole } from "../tournament/watch.js";
import { factsOf, stageName, tournamentName } from "../tournament/words.js";

/** @import { TournamentView as Tournament } from "../api/schema.js" */

/** @param {Tournament} tournament What a player is waiting for. */
function prospect({ you, status, rounds }) {
  const own = rounds.at(-1)?.pairings.find((one) => [one.white, one.black].includes(you.nickname));
  if (you.status !== "playing") return t(`tournament.you.${you.status}`);
  if (you.game) return t("tournament.you.turn");
  if (status === "playing" && own?.black === null) return t("tournament.you.bye");
  return t("tournament.you.wait", { name: `\u2068${you.nickname}\u2069` });
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ params, catalogue, signal, setTitle }) {
  const [first, visitor] = await Promise.all([
    backend.getTournament(decodeURIComponent(params.id)),
    backend.me(),
  ]);
  const { id, code } = first;
  setTitle(tournamentName(first));
  const stage = h("span", { class: "tag live" });
  const [own, running, current, table, rounds, files] = Array.from({ length: 6 }, () =>
    h("div", { class: "stack" }),
  );
  const name = nicknameField(visitor.nickname);
  name.required = true;
  const enter = async () => take(await backend.joinTournament(id, name.value));
  const form = h(
    "form",
    { class: "card stack", onsubmit: guarded(enter) },
    h("h2", {}, first.you.organiser ? t("tournament.playToo") : t("tournament.yourName")),
    h(
      "div",
      { class: "row" },
      name,
      h("button", { class: first.you.organiser ? "button" : "button primary" }, t("common.join")),
    ),
  );
  const invite =
    first.you.organiser &&
    h(
      "section",
      { class: "card stack" },
      h(
        "div",
        { class: "row apart" },
        h("h2", {}, t("tournament.code")),
        h("strong", { class: "code" }, code),
      ),
      await invitation(() => backend.tournamentInvitation(id)),
    );

  async function leave() {
    const body = h("p", {}, t("tournament.leaveHow"));
    if (
      await confirm({
        title: t("tournament.leaveAsk"),
        body,
        yes: t("tournament.leave"),
        danger: true,
      })
    ) {
      take(await backend.leaveTournament(id));
    }
  }

  /** @param {Tournament} tournament */
  function playerCard(tournament) {
    const { game, status, nickname } = tournament.you;
    const back = async () => take(await backend.joinTournament(id, nickname ?? ""));
    return h(
      "section",
      { class: "card row" },
      h("p", { class: "grow", role: "status" }, prospect(tournament)),
      game &&
        h("a", { class: "button primary", href: hrefOf(`/game/${game}`) }, t("common.toGame")),
      status === "playing" && button(t("tournament.leave"), leave),
      status === "left" && button(t("tournament.return"), back, { class: "button primary" }),
    );
  }

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const { you, status } = tournament;
    const over = status === "over";
    if (you.nickname && !over) followTournament(id);
    setText(stage, stageName(tournament));
    form.hidden = you.nickname !== null || (over && !tournament.standings.some((s) => s.released));
    if (invite) invite.hidden = over;
    fill(own, you.nickname !== null && !over && playerCard(tournament));
    fill(running, you.organiser && organiserPanel(tournament, take));
    const manage = you.organiser ? playerTool : undefined;
    fill(table, standingsTable(tournament, manage && ((line) => manage(id, line, take))));
    const decide = you.organiser ? resultTool : undefined;
    const lists = tournament.rounds.map(({ pairings }, index) =>
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, t("tournament.round", { number: index + 1 })),
        pairingsList(pairings, you.nickname, decide && ((game) => decide(id, game, take))),
      ),
    );
    // A running round matters more than the table.
    lists.reverse();
    fill(current, status === "playing" && lists[0]);
    fill(rounds, lists.slice(status === "playing" ? 1 : 0));
    files.hidden = !lists.length;
  }

  const take = watchWhole(first, draw, refresh, signal);
  /** @param {"csv" | "pgn"} format */
  const save = (format) => async () => saveFile(await backend.exportTournament(id, format));
  files.append(
    h(
      "div",
      { class: "row" },
      button(t("tournament.csv"), save("csv")),
      button(t("tournament.pgn"), save("pgn")),
    ),
  );
  draw(first);
  const standings = h(
    "section",
    { class: "card stack" },
    h("h2", {}, t("tournament.standings")),
    table,
    files,
  );
  const side = first.you.organiser ? [own, running, invite, form] : [form, own];
  return h(
    "div",
    { class: first.you.organiser ? "page tournament organised" : "page narrow tournament" },
    h(
      "header",
      { class: "stack" },
      h("div", { class: "row" }, h("h1", {}, h("bdi", {}, tournamentName(first))), stage),
      h("p", { class: "muted" }, factsOf(first, findVariant(catalogue, first.variant))),
    ),
    h("div", { class: "stack" }, side),
    h("div", { class: "stack" }, current, standings, rounds),
  );
}
