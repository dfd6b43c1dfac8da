/** The controls that pages share. Their looks are in styles/controls.css. */

import { explain } from "../api/errors.js";
import { hrefOf } from "./addresses.js";
import { fill, h, own } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

const toasts = /** @type {HTMLElement} */ (document.getElementById("toasts"));

/** @param {string} text */
export function toast(text) {
  const note = own(h("p", { class: "toast" }, text));
  seatToasts();
  fill(toasts, note);
  setTimeout(() => note.remove(), 5000);
}

/** @param {unknown} error is told in a toast */
export const complain = (error) => toast(explain(error));

/** Whatever is outside an open dialog is dimmed, and silent to a screen reader. */
function seatToasts() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (toasts.parentNode !== top) top.append(toasts);
}

document.addEventListener("close", seatToasts, true);

/** A dialog is about the page or the game that it was opened on, and ends with it. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @type {WeakSet<object>} the controls whose handler is running, however often they are drawn */
const busy = new WeakSet();

/**
 * An event handler that tells the visitor if it fails, and ignores a second click while it runs.
 * @param {(event: any) => unknown} action
 */
export function guarded(action) {
  return async (/** @type {Event} */ event) => {
    if (event.type === "submit") event.preventDefault();
    const control = event.currentTarget ?? action;
    if (busy.has(control)) return;
    busy.add(control);
    try {
      await action(event);
    } catch (error) {
      complain(error);
    } finally {
      busy.delete(control);
    }
  };
}

/**
 * @param {Child} content
 * @param {(event: MouseEvent) => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(content, action, attributes = {}) {
  const onclick = guarded(action);
  return h("button", { type: "button", class: "button", onclick, ...attributes }, content);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} action
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, action, attributes = {}) {
  const named = { class: "icon-button", "aria-label": label, title: label };
  return button(icon(name), action, { ...named, ...attributes });
}

/** @type {(address: string, content: Child, attributes?: Attributes) => HTMLAnchorElement} */
export const pageLink = (address, content, attributes) => h("a", { href: hrefOf(address), ...attributes }, content);

/** @type {(address: string, content: Child, primary?: boolean) => HTMLAnchorElement} A link that looks like a button. */
export const linkButton = (address, content, primary) =>
  pageLink(address, content, { class: primary ? "button primary" : "button" });

/**
 * @param {Attributes} attributes
 * @param {(string | number)[][]} choices each a value, and its words if they differ from that
 * @param {string | number | null} [chosen]
 */
export function dropdown(attributes, choices, chosen) {
  const options = choices.map(([value, words = value]) => h("option", { value, selected: value === chosen }, words));
  return h("select", attributes, options);
}

/**
 * A button that asks for files, and the hidden field that it needs.
 * @param {string} label
 * @param {(files: File[]) => Promise<unknown>} take
 * @param {Attributes} [attributes] of the field
 */
export function filePicker(label, take, attributes) {
  const onchange = guarded(async () => {
    const files = [...(field.files ?? [])];
    if (files.length) await take(files).finally(() => (field.value = ""));
  });
  const field = h("input", { type: "file", hidden: true, onchange, ...attributes });
  return [button(label, () => field.click()), field];
}

/**
 * A row of radio buttons that look like one switch.
 * @param {string} name
 * @param {[value: string, label: Child, spoken?: string][]} choices
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function segments(name, choices, chosen, choose) {
  const labels = choices.map(([value, label, spoken]) => {
    const radio = h("input", {
      type: "radio",
      name,
      value,
      checked: value === chosen,
      "aria-label": spoken,
      "data-key": `${name}:${value}`,
      onchange: () => choose(value),
    });
    return h("label", {}, radio, label);
  });
  return h("div", { class: "segments" }, labels);
}

/**
 * A radio button that looks like a card.
 * @param {string} name
 * @param {string} value
 * @param {boolean} checked
 * @param {() => void} onchange
 * @param {Child} content
 */
export function pick(name, value, checked, onchange, content) {
  const radio = { type: "radio", name, value, checked, onchange, "data-key": `${name}:${value}` };
  return h("label", { class: "pick" }, h("input", radio), content);
}

/**
 * @param {string} legend
 * @param {Child[]} children
 */
export const fieldset = (legend, ...children) =>
  h("fieldset", {}, h("legend", {}, legend), ...children);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const titledCard = (title, ...children) => h("section", { class: "card stack" }, h("h2", {}, title), ...children);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const narrowPage = (title, ...children) =>
  h("div", { class: "page narrow" }, h("h1", { dir: "auto" }, title), ...children);

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean, box: HTMLInputElement) => unknown} change
 */
export function checkbox(label, checked, change) {
  const onchange = (/** @type {any} */ { target }) => change(target.checked, target);
  const box = h("input", { type: "checkbox", checked, "data-key": label, onchange });
  return h("label", { class: "check" }, box, label);
}

/** @param {import("../board/notation.js").Stone} colour */
export const chip = (colour) => h("span", { class: `chip ${colour}` });

/**
 * Show a dialog. A button of the type "submit" closes it, and answers with its value.
 * @param {string} title
 * @param {Child} body
 * @param {string} close the label of the button that closes it without an answer
 * @param {Child} [more] buttons beside that one
 * @returns {Promise<string>} once it is closed
 */
export function showDialog(title, body, close, more) {
  const dialog = h("dialog", { class: "card", "aria-label": title });
  const ends = h("div", { class: "row end" }, button(close, () => dialog.close()), more);
  dialog.append(h("form", { method: "dialog", class: "stack" }, h("h2", {}, title), body, ends));
  document.body.appendChild(dialog).showModal();
  seatToasts();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

/**
 * Ask a question in a dialog, and say whether the answer was yes.
 * @param {{title: string, body?: Child, yes: string, danger?: boolean}} question
 */
export async function confirm({ title, body, yes, danger = false }) {
  const agree = h("button", { class: `button ${danger ? "danger" : "primary"}`, value: "yes" }, yes);
  const content = typeof body === "string" ? h("p", {}, body) : body;
  return (await showDialog(title, content, t("common.cancel"), agree)) === "yes";
}

/**
 * Copy a field's link, and say whether that worked. Call it within the click.
 * @param {HTMLInputElement} field
 */
async function copyLink(field) {
  field.select();
  // A club's server on plain HTTP is no secure context, so it has no `navigator.clipboard`.
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(field.value).then(() => true, () => false)
    : document.execCommand("copy");
  toast(t(copied ? "common.copied" : "common.notCopied"));
  return copied;
}

/**
 * A text in a field, and the button that copies it.
 * @param {string} value
 * @param {{label?: string, look?: string, onCopied?: () => void}} [options]
 */
export function copyRow(value, { label = t("common.link"), look = "button primary", onCopied } = {}) {
  const onfocus = (/** @type {any} */ event) => event.target.select();
  const field = h("input", { type: "text", class: "grow", readonly: true, value, "aria-label": label, onfocus });
  const copy = async () => (await copyLink(field)) && onCopied?.();
  return h("div", { class: "row" }, field, button(t("common.copy"), copy, { class: look }));
}

/** @param {string} src */
export const qrPicture = (src) => h("img", { class: "qr", src, alt: t("common.qr") });

/**
 * A link to hand on: its QR code, its text, and a button that copies it.
 * @param {{url: string, qr: string}} link
 */
export const shareLink = ({ url, qr }) => [qrPicture(qr), copyRow(url)];

/** Offer a link to the device's other apps. To think better of it is no failure. @param {string} url */
export const sendLink = (url) => navigator.share({ url }).catch(() => {});

/** @param {string} nickname */
export function nicknameField(nickname) {
  return h("input", {
    type: "text",
    class: "grow",
    name: "nickname",
    value: nickname,
    maxlength: 24,
    autocomplete: "nickname",
    placeholder: t("common.nickname"),
    "aria-label": t("common.nickname"),
  });
}

/** @type {(title: string, nickname?: string) => Promise<string | null>} Null if the visitor thinks better of it. */
export async function askNickname(title, nickname = "") {
  const field = nicknameField(nickname);
  return (await confirm({ title, body: field, yes: t("common.save") })) ? field.value : null;
}
