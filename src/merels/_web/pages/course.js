/** /learn/VARIANT: the lessons of one game. */

import { thumbnail } from "../board/drawing.js";
import { hrefOf } from "../core/addresses.js";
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
    const link = h(
      "a",
      { class: "card lesson", href: hrefOf(`/learn/${variant.name}/${lesson.name}`) },
      thumbnail(variant, lesson.position),
      h("span", { class: "muted small" }, t("learn.lesson", { number: at + 1 })),
      h("b", {}, t(`course.${variant.name}.${lesson.name}`)),
      isDone(lesson) && doneTag(),
    );
    return h("li", {}, link);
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
      h("a", { class: "button primary", href: hrefOf(onward) }, label),
    ),
    h("ol", { class: "cards lessons" }, cards),
  );
}
