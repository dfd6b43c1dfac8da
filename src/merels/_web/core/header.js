/** The bar above every page: where to go, the language, the theme and the sound. */

import { ROUTES } from "../routes.js";
import { fileUrl, here, hrefOf, SERVERLESS } from "./addresses.js";
import { button, guarded, iconButton } from "./controls.js";
import { fill, h, setText } from "./dom.js";
import { language, t } from "./i18n.js";
import { icon } from "./icons.js";
import { LANGUAGES } from "./languages.js";
import { focusMain, switchLanguage } from "./router.js";
import { muted, toggleMute } from "./sound.js";
import { theme, toggleTheme } from "./theme.js";

const header = /** @type {HTMLElement} */ (document.getElementById("header"));
const outdated = /** @type {HTMLElement} */ (document.getElementById("outdated"));

/** @param {import("../routes.js").Route[]} routes */
function links(routes) {
  const top = `/${here().path.split("/")[1]}`;
  return routes.flatMap(({ path, label, server }) => {
    const attributes = { href: hrefOf(path), "aria-current": path === top && "page" };
    return label && !(server && SERVERLESS) ? h("a", attributes, t(label)) : [];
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

/**
 * @param {string} key
 * @param {import("./icons.js").IconName} name
 * @param {string} label
 * @param {() => void} change
 */
function toggle(key, name, label, change) {
  const action = () => {
    change();
    drawHeader();
  };
  return iconButton(name, label, action, { "data-key": key });
}

function menu() {
  const summary = h("summary", { class: "icon-button", "aria-label": t("common.menu") });
  summary.append(icon("menu"));
  const all = h("nav", { class: "card", "aria-label": t("common.menu") }, links(ROUTES));
  return h("details", { class: "menu" }, summary, all);
}

export function drawHeader() {
  setText(outdated, t("common.outdated"));
  const logo = h("img", { src: fileUrl("assets/icon.svg"), alt: "", width: 28, height: 28 });
  const dark = theme() === "dark";
  fill(
    header,
    button(t("common.skip"), focusMain, { class: "skip button" }),
    h("a", { class: "brand", href: hrefOf("/") }, logo, "Merels"),
    h("nav", { class: "bar" }, links(ROUTES.filter((route) => route.bar))),
    languagePicker(),
    toggle("theme", dark ? "sun" : "moon", t(dark ? "common.light" : "common.dark"), toggleTheme),
    muted()
      ? toggle("sound", "mute", t("common.unmute"), toggleMute)
      : toggle("sound", "sound", t("common.mute"), toggleMute),
    menu(),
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
