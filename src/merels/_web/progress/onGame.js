/** The end of a game: its review in the background, the new rating, and the next opponent. */

import * as backend from "../api/backend.js";
import { opponent } from "../board/notation.js";
import { button, pageLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { loadAreas, t } from "../core/i18n.js";
import { recall, remember } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { presetOf } from "../core/variants.js";
import { changedRules, levelName } from "../core/words.js";
import { fortune } from "../game/status.js";
import { reviewWhileIdle } from "./background.js";

/** @import { GameView as Game, TrainingView as Progress } from "../api/schema.js" */

await loadAreas(["progress"]);

/** @param {Game} game */
const levelIn = ({ you, players }) => (you.length === 1 && players[opponent(you[0])]?.level) || null;

/** @param {import("../game/view.js").GameView} view */
function whyUnrated({ game: { aided, rules, frames }, variant }) {
  if (variant.definition) return t("progress.ownGame");
  if (aided) return t("progress.aided");
  if (changedRules(variant, rules).length && !presetOf(variant, rules)?.official) {
    return t("progress.otherRules");
  }
  return frames[0].position !== variant.start && t("progress.otherStart");
}

/**
 * @param {import("../game/view.js").GameView} view
 * @param {Progress} progress
 */
function ratingLine(view, { ratings }) {
  const [rated, why] = [ratings.find(({ game }) => game === view.game.id), whyUnrated(view)];
  if (!rated) return why && h("p", { class: "rating" }, why);
  const change = `${rated.change < 0 ? "−" : "+"}${Math.abs(rated.change)}`;
  const words = t("progress.ratingNow", { rating: rated.rating, change });
  return h("p", { class: "rating" }, pageLink("/train", words));
}

/**
 * The level above the one just beaten, or the suggested one if that is higher still.
 * @param {string} beaten
 * @param {Progress} progress
 */
function levelAfter(beaten, { ladder, suggested }) {
  const levels = ladder.map(({ level }) => level);
  return levels.at(Math.max(levels.indexOf(beaten) + 1, levels.indexOf(suggested)));
}

/**
 * @param {Game} game whose rules, clock and colour are kept
 * @param {string} level
 */
async function playNext({ variant, rules, clock, you }, level) {
  const { move_seconds, total_seconds, increment_seconds } = clock ?? {};
  const same = clock && { move_seconds, total_seconds, increment_seconds };
  const next = await backend.createGame({ variant, rules, clock: same, colour: you[0], opponent: level });
  remember("choices", { ...recall("choices", {}), variant, level });
  await navigate(`/game/${next.id}`);
}

/**
 * @param {import("../game/view.js").GameView} view
 * @returns {import("../game/extensions.js").Extension}
 */
export function extend(view) {
  /** @type {Progress | null} */
  let progress = null;
  /** @type {AbortController | null} there while the game is over, since a take-back reopens it */
  let over = null;
  view.signal.addEventListener("abort", () => over?.abort());

  function update() {
    const { result, you, variant } = view.game;
    if (!result || !you.length) {
      over?.abort();
      over = progress = null;
    } else if (!over) {
      const { signal } = (over = new AbortController());
      reviewWhileIdle(signal);
      if (!levelIn(view.game)) return;
      const show = (/** @type {Progress} */ found) => {
        if (signal.aborted) return;
        progress = found;
        view.draw();
      };
      // The result is whole without it.
      backend.progress(variant).then(show, () => {});
    }
  }

  function prompts() {
    const { game } = view;
    const level = levelIn(game);
    if (!progress || !level || !game.result) return null;
    const climbs = fortune(game) === "won" && game.frames[0].position === view.variant.start;
    const next = climbs && levelAfter(level, progress);
    const look = { class: "button primary leading", "data-key": "next", "data-once": true };
    const onward =
      next &&
      button(t("progress.next.play", { level: levelName(next) }), () => playNext(game, next), look);
    return [ratingLine(view, progress), onward];
  }

  return { update, prompts };
}
