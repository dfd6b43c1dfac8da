/** /learn/VARIANT/NAME: one lesson, played on the board. */

import { ApiError } from "../api/errors.js";
import { button, pageLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { refresh } from "../core/router.js";
import { variantName } from "../core/words.js";
import { Exercise, progressIn } from "../study/exercise.js";
import { isDone, openExercises } from "../study/curriculum.js";
import { exercisePage, onwardLink, TaskCard } from "../study/taskCard.js";

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  const { variant, listing } = await openExercises(visit, "course");
  /** @type {import("../study/types.js").Lesson[]} */
  const lessons = listing.lessons;
  const at = lessons.findIndex(({ name }) => name === visit.params.name);
  if (at < 0) throw new ApiError("no-page");
  const { name, position, steps } = lessons[at];
  const key = `course.${variant.name}.${name}`;
  const course = `/learn/${variant.name}`;
  visit.setTitle(t(key));
  const exercise = new Exercise({
    variant,
    position,
    steps,
    progress: progressIn(variant, "lesson", name, null),
    onChange: draw,
    signal: visit.signal,
  });
  const card = new TaskCard();

  function draw() {
    if (exercise.phase !== "done") {
      return card.ask(exercise, t("common.yourTurn"), t(`${key}.${exercise.at + 1}`), t("learn.notQuite"));
    }
    const [onward, label] = lessons[at + 1]
      ? [`${course}/${lessons[at + 1].name}`, t("learn.nextLesson")]
      : [`/puzzles/${variant.name}`, t("learn.toPuzzles")];
    card.finish(t("learn.wellDone"), h("p", { class: "why" }, t(`${key}.done`)), [
      onwardLink(onward, label),
      button(t("learn.again"), refresh),
    ]);
  }

  await exercise.begin();
  draw();
  const trail = lessons.map((lesson, index) => {
    const words = [h("span", { class: "number" }, index + 1), t(`course.${variant.name}.${lesson.name}`)];
    const attributes = { class: isDone(lesson) && "done", "aria-current": index === at && "step" };
    return pageLink(`${course}/${lesson.name}`, words, attributes);
  });
  const place = t("learn.lesson", { number: at + 1 });
  const others = h("nav", { class: "pane trail", "aria-label": t("learn.lessons") }, trail);
  return exercisePage(t(key), [course, variantName(variant), place], exercise.lineBoard.element, card.element, others);
}
