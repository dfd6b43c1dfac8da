/** /learn/VARIANT: the lessons of one game. */

import { thumbnail } from "../board/drawing.js";
import { linkButton, pageLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { doneTag, isDone, openExercises, tally } from "../study/curriculum.js";

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  visit.setTitle(t("common.nav.learn"));
  const { variant, listing, tabs } = await openExercises(visit, "course");
  /** @type {import("../study/types.js").Lesson[]} */
  const lessons = listing.lessons;
  const next = lessons.find((lesson) => !isDone(lesson));
  const cards = lessons.map((lesson, at) => {
    const content = [
      thumbnail(variant, lesson.position),
      h("span", { class: "muted small" }, t("learn.lesson", { number: at + 1 })),
      h("b", {}, t(`course.${variant.name}.${lesson.name}`)),
      isDone(lesson) && doneTag(),
    ];
    return h("li", {}, pageLink(`/learn/${variant.name}/${lesson.name}`, content, { class: "card lesson" }));
  });
  const [onward, label] = next
    ? [
        `/learn/${variant.name}/${next.name}`,
        t(next === lessons[0] ? "learn.begin" : "learn.resume"),
      ]
    : [`/puzzles/${variant.name}`, t("learn.toPuzzles")];
  return h(
    "div",
    { class: "page learning" },
    h("div", { class: "row apart" }, h("h1", {}, t("common.nav.learn")), tabs),
    h(
      "div",
      { class: "card row invitation" },
      h("div", { class: "stack grow" }, h("p", {}, t("learn.course")), tally(lessons)),
      linkButton(onward, label, true),
    ),
    h("ol", { class: "cards lessons" }, cards),
  );
}
