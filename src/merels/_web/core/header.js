/** The bar above every page: where to go, and the language. */

import { ROUTES } from "../routes.js";
import { fileUrl, here, SERVERLESS } from "./addresses.js";
import { button, guarded, pageLink } from "./controls.js";
import { fill, h } from "./dom.js";
import { language, t } from "./i18n.js";
import { icon } from "./icons.js";
import { LANGUAGES } from "./languages.js";
import { focusMain, switchLanguage } from "./router.js";

const header = /** @type {HTMLElement} */ (document.getElementById("header"));
const outdated = /** @type {HTMLElement} */ (document.getElementById("outdated"));

function links() {
  const top = `/${here().path.split("/")[1]}`;
  const current = ROUTES.find(({ path }) => path === top)?.under ?? top;
  return ROUTES.flatMap(({ path, label, under, server }) => {
    const listed = label && !under && !(server && SERVERLESS);
    return listed ? pageLink(path, t(label), { "aria-current": path === current && "page" }) : [];
  });
}

function languagePicker() {
  const options = Object.entries(LANGUAGES).map(([code, { name, tag }]) =>
    h("option", { value: code, lang: tag, selected: code === language() }, name),
  );
  const attributes = {
    "aria-label": t("common.language"),
    "data-key": "language",
    onchange: guarded((event) => switchLanguage(event.target.value)),
  };
  return h("div", { class: "language" }, icon("globe"), h("select", attributes, options));
}

/** The same links stand in the bar where there is room for them, and otherwise in the menu. */
export function drawHeader() {
  fill(outdated, t("common.outdated"));
  const logo = h("img", { src: fileUrl("assets/icon.svg"), alt: "", width: 28, height: 28 });
  const named = { "aria-label": t("common.menu") };
  fill(
    header,
    button(t("common.skip"), focusMain, { class: "skip button" }),
    pageLink("/", [logo, "Merels"], { class: "brand" }),
    h("nav", { class: "bar", ...named }, links()),
    languagePicker(),
    h(
      "details",
      { class: "menu" },
      h("summary", { class: "icon-button", ...named }, icon("menu")),
      h("nav", { class: "card", ...named }, links()),
    ),
  );
}

/** @param {Event} event */
function closeMenu(event) {
  const open = header.querySelector("details[open]");
  const escape = event instanceof KeyboardEvent && event.key === "Escape";
  if (!open || (!escape && open.contains(/** @type {Node} */ (event.target)))) return;
  open.removeAttribute("open");
  if (escape) open.querySelector("summary")?.focus();
}

for (const type of ["pointerdown", "keyup"]) document.addEventListener(type, closeMenu);
