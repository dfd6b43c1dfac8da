/** The one next step, and the start of a game against a level. */

import * as backend from "../api/backend.js";
import { button, pageLink } from "../core/controls.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { remember } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { levelName } from "../core/words.js";
import { requestOf } from "../home/choices.js";

/** @import { TrainingView as Progress } from "../api/schema.js" */
/** @import { Choices } from "../home/choices.js" */

/**
 * Play a level, with the rules, the clock and the colour last chosen.
 * @param {Choices} choices
 * @param {string} level
 */
export async function playLevel(choices, level) {
  const chosen = { ...choices, opponent: "computer", level };
  const game = await backend.createGame(requestOf(chosen));
  remember("choices", chosen);
  await navigate(`/game/${game.id}`);
}

/**
 * @param {Progress} progress in the game that is chosen
 * @param {Choices} choices
 */
export function nextStep({ next, drills, suggested }, choices) {
  const look = { class: "button next-step" };
  if (next === "play") {
    const label = t("progress.next.play", { level: levelName(suggested) });
    return button([icon("computer"), label], () => playLevel(choices, suggested), look);
  }
  const [path, sign, label] =
    next === "course"
      ? ["/learn", icon("book"), t("progress.next.course")]
      : ["/train/mistakes", icon("again"), t("progress.next.drills", { count: drills.due })];
  return pageLink(`${path}/${choices.variant}`, [sign, label], look);
}
