/** /settings: how the board looks and how moves are made, and the way to the visitor's data. */

import * as backend from "../api/backend.js";
import { thumbnail } from "../board/drawing.js";
import { SERVERLESS } from "../core/addresses.js";
import { checkbox, chip, fieldset, pageLink, pick, segments } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { changeSetting, setting } from "../core/settings.js";
import { play } from "../core/sound.js";
import { findVariant } from "../core/variants.js";
import { ROUTES } from "../routes.js";

const THEMES = ["auto", "light", "dark"];
const BOARDS = ["wood", "slate", "contrast"];
const PIECES = ["turned", "pebbles", "contrast"];
const SCENE = "W:Wb2,c4,e3:Ba5,c2,d4:H3,3";

/**
 * A row of pictures, each drawn in the look that it chooses.
 * @param {"board" | "pieces"} name
 * @param {string[]} looks
 * @param {() => import("../core/dom.js").Child} picture
 */
function lookField(name, looks, picture) {
  const cards = looks.map((look) =>
    pick(name, look, look === setting(name), () => changeSetting(name, look), [
      h("span", { class: "sample", [`data-${name}`]: look }, picture()),
      h("strong", {}, t(`settings.look.${look}`)),
    ]),
  );
  return h("div", { class: "looks" }, cards);
}

/**
 * @param {"muted" | "vibration"} name
 * @param {boolean} value
 */
function changeAndTry(name, value) {
  changeSetting(name, value);
  play("place");
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ catalogue, setTitle }) {
  setTitle(t("common.nav.settings"));
  const board = () => thumbnail(findVariant(catalogue, "six"), SCENE);
  /** @type {[string, string][]} */
  const themes = THEMES.map((theme) => [theme, t(`settings.theme.${theme}`)]);
  const looks = [
    fieldset(t("settings.board"), lookField("board", BOARDS, board)),
    fieldset(t("settings.pieces"), lookField("pieces", PIECES, () => [chip("white"), chip("black")])),
    fieldset(
      t("settings.theme"),
      segments("theme", themes, setting("theme"), (theme) => changeSetting("theme", theme)),
    ),
  ];
  const switches = [
    checkbox(t("settings.coordinates"), setting("coordinates"), (on) => changeSetting("coordinates", on)),
    checkbox(t("settings.confirm"), setting("confirmMoves"), (on) => changeSetting("confirmMoves", on)),
    checkbox(t("settings.sound"), !setting("muted"), (on) => changeAndTry("muted", !on)),
    "vibrate" in navigator &&
      checkbox(t("settings.vibration"), setting("vibration"), (on) => changeAndTry("vibration", on)),
  ];
  const visitor = await backend.identify();
  const links = ROUTES.flatMap(({ path, label, under, server, host }) =>
    label && under === "/settings" && !(server && SERVERLESS) && (visitor.host || !host)
      ? pageLink(path, [t(label), icon("forward")])
      : [],
  );
  return h(
    "div",
    { class: "page narrow settings" },
    h("h1", {}, t("common.nav.settings")),
    h("div", { class: "card stack" }, looks),
    h("div", { class: "card list" }, switches),
    h("div", { class: "card list" }, links),
  );
}
