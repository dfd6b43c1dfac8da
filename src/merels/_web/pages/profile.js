/** /profile: the visitor's nickname, ratings, devices and data. */

import * as backend from "../api/backend.js";
import { ratingText } from "../club/rating.js";
import { recoverySheet } from "../club/recovery.js";
import { section } from "../club/section.js";
import {
  button,
  checkbox,
  complain,
  confirm,
  guarded,
  linkButton,
  narrowPage,
  nicknameField,
  pageLink,
  shareLink,
  toast,
} from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { refresh } from "../core/router.js";
import { variantName } from "../core/words.js";
import { saveFile } from "../files/download.js";

/** @import { MeView as Me, VariantView as Variant } from "../api/schema.js" */

/** @param {import("../api/schema.js").Choices} change */
async function save(change) {
  await backend.changeMe(change);
  toast(t("club.saved"));
}

/** @param {Me} visitor */
function nameSection({ nickname }) {
  const field = nicknameField(nickname);
  const onsubmit = guarded(() => save({ nickname: field.value }));
  const submit = h("button", { class: "button primary" }, t("common.save"));
  const form = h("form", { class: "row", onsubmit }, field, submit);
  return section(t("common.nickname"), t("club.nicknameHow"), form);
}

/**
 * @param {Me} visitor
 * @param {Variant[]} variants
 */
function ratingSection({ ranked, ratings }, variants) {
  const optIn = checkbox(t("club.ranked"), ranked, (on, box) =>
    save({ ranked: on }).catch((error) => {
      box.checked = !on;
      complain(error);
    }),
  );
  const rows = variants
    .filter(({ name }) => name in ratings)
    .map((variant) => {
      const link = pageLink(`/leaderboard/${variant.name}`, variantName(variant));
      return h("p", { class: "row apart" }, link, h("strong", {}, ratingText(ratings[variant.name])));
    });
  return section(t("club.rating"), t("club.rankedHow"), optIn, rows);
}

/** @param {Me} visitor */
function recoverySection({ recovery }) {
  const place = h("div", { class: "stack" });
  const make = async () => {
    const question = { title: t("recovery.replace"), body: t("recovery.replaceHow"), yes: t("club.claim") };
    if (recovery === "kept" && !(await confirm(question))) return;
    const [{ nickname }, { code }] = [await backend.me(), await backend.makeRecovery()];
    fill(place, recoverySheet(code, nickname));
  };
  const label = t(recovery === "kept" ? "recovery.replace" : "recovery.make");
  fill(place, h("div", { class: "row" }, button(label, make)));
  return section(t("recovery.title"), t("recovery.how"), place);
}

function deviceSection() {
  const link = h("div", { class: "stack", hidden: true });
  const make = async () => {
    const transfer = await backend.offerTransfer();
    const warning = t("club.transferWarning", { minutes: Math.round(transfer.seconds / 60) });
    fill(link, shareLink(transfer), h("p", { class: "small" }, warning)).hidden = false;
  };
  const buttons = [button([icon("link"), t("club.transfer")], make), linkButton("/transfer", t("club.haveCode"))];
  return section(
    t("club.devices"),
    t("club.devicesHow"),
    h("div", { class: "row" }, buttons),
    link,
  );
}

function dataSection() {
  const erase = async () => {
    const question = { title: t("club.eraseAsk"), body: t("club.eraseHow"), yes: t("club.delete"), danger: true };
    if (!(await confirm(question))) return;
    await backend.eraseMe();
    await refresh();
    toast(t("club.erased"));
  };
  const buttons = [
    button([icon("download"), t("club.export")], async () => saveFile(await backend.exportMe())),
    button([icon("trash"), t("club.erase")], erase, { class: "button danger" }),
  ];
  return section(t("club.data"), t("club.dataHow"), h("div", { class: "row" }, buttons));
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ catalogue, setTitle }) {
  setTitle(t("common.nav.profile"));
  const visitor = await backend.me();
  return narrowPage(
    t("common.nav.profile"),
    nameSection(visitor),
    recoverySection(visitor),
    ratingSection(visitor, catalogue.variants),
    deviceSection(),
    dataSection(),
  );
}
