/** The coach on the game page: a warning before a mistake, and the way to the review. */

import { explain } from "../api/errors.js";
import { SERVERLESS } from "../core/addresses.js";
import { button, pageLink, toast } from "../core/controls.js";
import { assign } from "../core/dom.js";
import { loadAreas, t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { recall, remember } from "../core/prefs.js";
import { tool } from "../game/actions.js";
import { fortune } from "../game/status.js";
import { movesOf, noteHelp, startOf } from "./address.js";
import { judge } from "./judge.js";
import { marksOf } from "./lineBoard.js";
import { lineOf, reasonText, written, writtenLine } from "./words.js";

await loadAreas(["coach", "reason", "study"]);

/** How long a move waits for the coach, while a clock runs on and where there is none. */
const PATIENCE = { timed: 4000, untimed: 30_000 };
/** The site takes seconds to load the coach, which should be over before a move waits for it. */
let loaded = !SERVERLESS;

/**
 * @param {import("../game/view.js").GameView} view
 * @returns {import("../game/extensions.js").Extension}
 */
export function extend(view) {
  /** @type {{seq: number, answer: (go: boolean) => void, more?: () => void} | null} */
  let warning = null;
  const offered = () => !view.game.result && Object.values(view.game.players).some((p) => p?.level);
  const on = () => offered() && recall("coach", false);

  function toggle() {
    remember("coach", !on());
    toast(t(on() ? "coach.on" : "coach.off"));
    view.draw();
  }

  /** @param {boolean} go */
  function answer(go) {
    const asked = warning;
    warning = null;
    view.clear();
    asked?.answer(go);
  }

  let awayTold = false;

  /**
   * @param {string} move
   * @param {AbortSignal} withdrawn
   */
  async function allow(move, withdrawn) {
    // Another move replaces the one that was warned of, whose question is never answered.
    warning = null;
    if (!on()) return true;
    const { game } = view;
    const impatience = new AbortController();
    const giveUp = () => impatience.abort();
    const timer = setTimeout(giveUp, game.clock ? PATIENCE.timed : PATIENCE.untimed);
    const moves = [...movesOf(game), move];
    const judged = await judge(startOf(game), moves, impatience.signal, giveUp).catch((error) =>
      toast(impatience.signal.aborted ? t("coach.late") : explain(error)),
    );
    clearTimeout(timer);
    if (judged?.tables === "away" && !awayTold) toast(t("study.tables.away"));
    awayTold = judged?.tables === "away";
    const mistake = judged?.mistake;
    if (!mistake || withdrawn.aborted || game.seq !== view.game.seq) return true;
    withdrawn.addEventListener("abort", () => answer(false));
    noteHelp(game);
    return new Promise((resolve) => {
      const side = mistake.reason.stance === "allows" ? "played" : "better";
      const line = lineOf(mistake, side);
      const [proved, guessed] =
        mistake.after.value === "loss"
          ? ["coach.loses", "coach.mayLose"]
          : ["coach.throws", "coach.mayThrow"];
      const verdict = t(mistake.exact ? proved : guessed, { move: written(move) });
      const limit = mistake.after.limited ? ` ${t("coach.limited")}` : "";
      const text = t("reason.both", { claim: verdict, point: reasonText(mistake) }) + limit;
      const more = () => {
        warning = { seq: game.seq, answer: resolve };
        view.say(`${text} ${t("coach.line", { line: writtenLine(line) })}`, "bad");
      };
      const longer = line.length > mistake.reason.quoted.length + 1;
      warning = { seq: game.seq, answer: resolve, more: longer ? more : undefined };
      const { position } = game.frames[game.frames.length - 1];
      // A line that replaces the move starts from the position without it.
      if (side === "better") view.board.set({ position });
      view.board.setOverlay(marksOf(mistake));
      view.say(text, "bad");
      const back = view.element.querySelector("[data-key=rethink]");
      if (back instanceof HTMLElement) back.focus();
    });
  }

  return {
    allow,
    update() {
      const { seq, result, paused, legal } = view.game;
      if (!loaded && on() && legal.length) {
        loaded = true;
        judge(startOf(view.game), [...movesOf(view.game), legal[0].notation], view.signal).catch(() => {});
      }
      const overtaken =
        warning && (warning.seq !== seq || result || paused === "player" || !view.live);
      if (overtaken) answer(false);
    },
    prompts() {
      const { id, result, frames } = view.game;
      if (warning) {
        const back = { class: "button primary", "data-key": "rethink" };
        return [
          button(t("coach.takeBack"), () => answer(false), back),
          button(t("coach.playAnyway"), () => answer(true), { "data-key": "anyway" }),
          warning.more && button(t("coach.more"), () => warning?.more?.(), { "data-key": "line" }),
        ];
      }
      if (!result || frames.length < 2) return null;
      const beaten = fortune(view.game) === "lost" && !view.game.online;
      const look = beaten ? "button primary leading" : "button";
      const link = { class: `${look} to-review`, "data-key": "review" };
      const coached = () => {
        remember("coach", true);
        view.act("rematch");
      };
      const once = { "data-key": "coached", "data-once": true };
      return [
        pageLink(`/review/${id}`, [icon("review"), t("coach.review")], link),
        beaten && !view.game.rematch && !recall("coach", false) && button(t("coach.rematch"), coached, once),
      ];
    },
    actions() {
      if (!Object.values(view.game.players).some((player) => player?.level)) return null;
      return assign(tool("coach", t("coach.name"), offered(), toggle), { "aria-pressed": `${on()}` });
    },
    tools() {
      const { id, online, result, you } = view.game;
      const named = { class: "icon-button", title: t("common.nav.analysis"), "aria-label": t("common.nav.analysis") };
      const closed = online && !result && you.length > 0;
      return !closed && pageLink(`/analysis/${id}?ply=${view.ply}`, icon("analysis"), named);
    },
  };
}
