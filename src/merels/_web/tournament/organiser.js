/** What the organiser can do: start rounds, and put a player or a result right. */

import * as backend from "../api/backend.js";
import { hrefOf } from "../core/addresses.js";
import {
  button,
  checkbox,
  confirm,
  guarded,
  iconButton,
  nicknameField,
  segments,
} from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { resultText } from "./words.js";

/** @import { PlayerChange, StandingView as Standing, TournamentView as Tournament } from "../api/schema.js" */
/** @typedef {(tournament: Tournament) => void} Show */

const RESULTS = ["1-0", "1/2-1/2", "0-1", "0-0"];

/**
 * @param {Tournament} tournament
 * @param {Show} show
 */
export function organiserPanel({ id, status, rounds, standings, analysis }, show) {
  const number = rounds.length + 1;
  const players = standings.filter((line) => line.status === "playing").length;
  const left = rounds.at(-1)?.pairings.filter(({ results }) => results.includes(null)).length ?? 0;
  const start = () => backend.startRound(id).then(show);
  async function end() {
    const body = h("p", {}, t("tournament.endHow"));
    if (
      await confirm({ title: t("tournament.endAsk"), body, yes: t("tournament.end"), danger: true })
    ) {
      show(await backend.changeTournament(id, { ended: true }));
    }
  }
  async function remove() {
    const body = h("p", {}, t("tournament.deleteHow"));
    if (
      await confirm({
        title: t("tournament.deleteAsk"),
        body,
        yes: t("tournament.delete"),
        danger: true,
      })
    ) {
      await navigate("/tournaments", { replace: true });
      await backend.deleteTournament(id);
      await navigate("/tournaments", { replace: true });
    }
  }
  const allow = guarded((event) =>
    backend.changeTournament(id, { analysis: event.target.checked }).then(show),
  );
  const ready = {
    class: "button primary",
    disabled: players < 2,
    "data-key": "start",
    "data-once": true,
  };
  const screen = { class: "button", href: hrefOf(`/t/${id}/screen`), target: "_blank" };
  return h(
    "section",
    { class: "card stack", "aria-label": t("tournament.organising") },
    status === "playing" && h("p", {}, t("tournament.running", { count: left })),
    status === "playing" && h("p", { class: "muted small" }, t("tournament.noShow")),
    status === "entering" && players < 2 && h("p", { class: "muted" }, t("tournament.needTwo")),
    (status === "entering" || status === "between-rounds") &&
      button(t("tournament.start", { number }), start, ready),
    status !== "over" &&
      h(
        "div",
        { onchange: allow },
        checkbox(t("tournament.analysis"), analysis, () => {}),
      ),
    h(
      "div",
      { class: "row" },
      h("a", screen, t("tournament.projector")),
      status === "between-rounds" && button(t("tournament.end"), end),
      status !== "playing" && button(t("tournament.delete"), remove),
    ),
  );
}

/**
 * @param {string} id
 * @param {Standing} line
 * @param {Show} show
 */
export function playerTool(id, { player, nickname, status, released }, show) {
  async function manage() {
    const field = nicknameField(nickname);
    /** @type {PlayerChange} */
    const change = {};
    const body = [
      field,
      checkbox(t("tournament.release"), released, (on) => (change.released = on)),
      h("p", { class: "muted small" }, t("tournament.releaseHow")),
      checkbox(
        t("tournament.remove"),
        status !== "playing",
        (on) => (change.status = on ? "removed" : "playing"),
      ),
      h("p", { class: "muted small" }, t("tournament.removeHow")),
    ];
    if (!(await confirm({ title: nickname, body, yes: t("common.save") }))) return;
    if (field.value !== nickname) change.nickname = field.value;
    show(await backend.changePlayer(id, player, change));
  }
  const label = t("tournament.manageOne", { name: nickname });
  return iconButton("person", label, manage, { "data-key": `player:${player}` });
}

/**
 * @param {string} id
 * @param {import("./standings.js").Played} game
 * @param {Show} show
 */
export function resultTool(id, game, show) {
  async function decide() {
    let chosen = game.result;
    /** @type {[string, string][]} */
    const choices = RESULTS.map((result) => [result, resultText(result)]);
    const body = [
      h("p", {}, h("bdi", {}, game.white), " – ", h("bdi", {}, game.black)),
      segments("result", choices, chosen ?? "", (result) => (chosen = result)),
      h("p", { class: "muted small" }, t("tournament.resultHow")),
    ];
    const agreed = await confirm({ title: t("tournament.setResult"), body, yes: t("common.save") });
    if (agreed && chosen && chosen !== game.result)
      show(await backend.setResult(id, game.id, chosen));
  }
  return iconButton("flag", t("tournament.setResult"), decide, { "data-key": `game:${game.id}` });
}
