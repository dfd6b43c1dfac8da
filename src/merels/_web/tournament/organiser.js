/** What the organiser can do: start rounds, and put a player or a result right. */

import * as backend from "../api/backend.js";
import { button, checkbox, confirm, guarded, iconButton, nicknameField, pageLink, segments } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { resultText } from "./words.js";

/** @import { EntrantView as Entrant, PlayerChange, TournamentView as Tournament } from "../api/schema.js" */
/** @typedef {(tournament: Tournament) => void} Show */

const RESULTS = ["1-0", "1/2-1/2", "0-1", "0-0"];

/**
 * A button that does something only after a question.
 * @param {string} label
 * @param {string} title
 * @param {string} consequence
 * @param {() => unknown} action
 */
function wary(label, title, consequence, action) {
  const question = { title, body: consequence, yes: label, danger: true };
  return button(label, async () => (await confirm(question)) && action());
}

/**
 * @param {string} id
 * @param {Show} show
 */
export function takeOverCard(id, show) {
  const [label, how] = [t("tournament.takeOver"), t("tournament.takeOverHow")];
  const takeOver = wary(label, label, how, () => backend.takeOverTournament(id).then(show));
  const says = h("p", { class: "grow muted small" }, t("tournament.takeOverWhy"));
  return h("section", { class: "card row own" }, says, takeOver);
}

/**
 * @param {Tournament} tournament
 * @param {Show} show
 */
export function organiserPanel({ id, status, league, rounds, can_pair, analysis }, show) {
  const running = rounds.flatMap(({ pairings }) => pairings).filter((one) => one.results.includes(null));
  const start = () => backend.startRound(id).then(show);
  const end = () => backend.changeTournament(id, { ended: true }).then(show);
  async function remove() {
    await navigate("/tournaments", { replace: true });
    await backend.deleteTournament(id);
    await navigate("/tournaments", { replace: true });
  }
  const allow = guarded((event) =>
    backend.changeTournament(id, { analysis: event.target.checked }).then(show),
  );
  const ready = { class: "button primary", disabled: !can_pair, "data-key": "start", "data-once": true };
  const opening = rounds.length ? t("tournament.startLate") : t("tournament.startLeague");
  const ending = league ? t("tournament.endLeagueHow") : t("tournament.endHow");
  const mayEnd = status === "playing" ? league : rounds.length > 0 && status !== "over";
  return h(
    "section",
    { class: "card stack", "aria-label": t("tournament.organising") },
    status === "playing" && h("p", {}, t("tournament.running", { count: running.length })),
    status === "playing" && h("p", { class: "muted small" }, t("tournament.noShow")),
    status === "entering" && !can_pair && h("p", { class: "muted" }, t("tournament.needTwo")),
    status === "stalled" && h("p", {}, t("tournament.stalled")),
    (can_pair || status === "entering") &&
      button(league ? opening : t("tournament.start", { number: rounds.length + 1 }), start, ready),
    status !== "over" &&
      !league &&
      h("div", { onchange: allow }, checkbox(t("tournament.analysis"), analysis, () => {})),
    h(
      "div",
      { class: "row" },
      pageLink(`/t/${id}/screen`, t("tournament.projector"), { class: "button", target: "_blank" }),
      mayEnd && wary(t("tournament.end"), t("tournament.endAsk"), ending, end),
      status !== "playing" &&
        wary(t("tournament.delete"), t("tournament.deleteAsk"), t("tournament.deleteHow"), remove),
    ),
  );
}

/**
 * @param {string} id
 * @param {Entrant} entrant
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
 * @param {import("./pairings.js").Played} game
 * @param {Show} show
 */
export function resultTool(id, game, show) {
  /** @param {string} result */
  const give = (result, forfeit = false) => backend.setResult(id, game.id, result, forfeit).then(show);
  async function decide() {
    const unbegun = game.on_board || (await backend.getGame(game.id)).frames.length < 3;
    // On a screen, a game that has not begun needs a result only if somebody has stayed away.
    let [chosen, forfeit] = [game.result, game.result ? game.forfeit : unbegun && !game.on_board];
    /** @type {[string, string][]} */
    const choices = RESULTS.map((result) => [result, resultText(result)]);
    const body = [
      h("p", {}, h("bdi", {}, game.white), " – ", h("bdi", {}, game.black)),
      segments("result", choices, chosen ?? "", (result) => (chosen = result)),
      unbegun && checkbox(t("tournament.absent"), forfeit, (on) => (forfeit = on)),
      h("p", { class: "muted small" }, t("tournament.resultHow")),
    ];
    const agreed = await confirm({ title: t("tournament.setResult"), body, yes: t("common.save") });
    if (agreed && chosen && (chosen !== game.result || forfeit !== game.forfeit)) {
      await give(chosen, forfeit);
    }
  }
  const quick = (game.on_board && !game.result ? RESULTS.slice(0, 3) : []).map((result) =>
    button(resultText(result), () => give(result), { class: "button small quick" }),
  );
  const flag = iconButton("flag", t("tournament.setResult"), decide, { "data-key": `game:${game.id}` });
  return [...quick, flag];
}
