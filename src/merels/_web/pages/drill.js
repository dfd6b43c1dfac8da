/** /train/mistakes/VARIANT: the next position that the visitor once got wrong. */

import * as backend from "../api/backend.js";
import { parsePosition } from "../board/notation.js";
import { chip, linkButton, narrowPage } from "../core/controls.js";
import { fill, h, own } from "../core/dom.js";
import { dateOnly, languageTag, t } from "../core/i18n.js";
import { refresh } from "../core/router.js";
import { findVariant } from "../core/variants.js";
import { changedRules, colourName, variantName } from "../core/words.js";
import { Exercise } from "../study/exercise.js";
import { judge } from "../study/judge.js";
import { exercisePage, taskButton, TaskCard } from "../study/taskCard.js";
import { reasonText, written } from "../study/words.js";

/**
 * When something comes back: the date, or the hour if that date is today's.
 * @param {number} when
 * @param {string} later the key of the sentence with a date
 * @param {string} today
 */
function comesBack(when, later, today) {
  const date = dateOnly(when);
  if (date !== dateOnly(Date.now())) return t(later, { date });
  return t(today, {
    time: new Date(when).toLocaleTimeString(languageTag(), { timeStyle: "short" }),
  });
}

/**
 * @param {import("../api/schema.js").DrillsView} deck
 * @param {string} back
 */
function nothingDue({ next_due, solved }, back) {
  const words = next_due
    ? comesBack(next_due, "progress.drill.rest", "progress.drill.restToday")
    : t("progress.drill.none");
  const partly = !solved && h("p", { class: "small" }, t("progress.drill.unsolved"));
  const onward = linkButton(back, t("progress.drill.back"), true);
  return narrowPage(t("progress.place.mistakes"), h("div", { class: "empty" }, h("p", {}, words), partly, onward));
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ params, catalogue, signal, setTitle }) {
  const title = t("progress.place.mistakes");
  setTitle(title);
  const variant = findVariant(catalogue, params.variant);
  const back = `/train/progress/${variant.name}`;
  const deck = await backend.nextDrill(variant.name);
  if (!deck.drill) return nothingDue(deck, back);
  const { id, game, rules, position, played, goal, keeps } = deck.drill;
  const { turn } = parsePosition(position);
  const returns = own(h("p", { class: "note" }));
  const why = own(h("p", { class: "explanation" }));

  /** @param {import("../study/types.js").State} state */
  async function save(state) {
    const { due } = await backend.answerDrill(variant.name, id, state === "solved");
    fill(returns, comesBack(due, "progress.drill.returns", "progress.drill.returnsToday"));
  }

  const exercise = new Exercise({
    variant,
    rules,
    position,
    steps: [{ accept: keeps, replies: [] }],
    progress: { state: null, save },
    onChange: draw,
    signal,
  });
  const card = new TaskCard();

  function draw() {
    if (exercise.phase !== "done") {
      const heading = [chip(turn), t("game.turn", { colour: colourName(turn) })];
      return card.ask(exercise, heading, t(`progress.drill.${goal}`), t(`learn.wrong.${goal}`), true);
    }
    const found = t(`review.tried.${goal}`, { move: written(exercise.tried) });
    const then = h("p", { class: "why" }, t("progress.drill.played", { move: written(played) }));
    card.finish(
      exercise.helped ? t("learn.helped") : found,
      [then, why, returns],
      [taskButton("main", t("progress.drill.next"), refresh, true), linkButton(`/review/${game}`, t("coach.review"))],
    );
    // The answer stands without its reason, which needs the engine.
    judge(exercise.lineBoard.start, [played], signal).then(
      ({ mistake }) => mistake && fill(why, reasonText(mistake)),
      () => {},
    );
  }

  await exercise.begin();
  draw();
  const facts = [t("progress.drill.left", { count: deck.due }), ...changedRules(variant, rules)];
  return exercisePage(title, [back, variantName(variant), facts.join(" · ")], exercise.lineBoard.element, card.element);
}
