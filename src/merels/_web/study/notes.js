/**
 * The variations and comments of an analysis, stored with the player's data. Each edit also stays
 * in the browser until it is stored, so that a reload or a lost connection costs nothing.
 */

import * as backend from "../api/backend.js";
import { ApiError } from "../api/errors.js";
import { recall, remember } from "../core/prefs.js";
import { readSheet, writeSheet } from "./tree.js";

/** @import { Sheet } from "./tree.js" */

/** @typedef {{key: string, base: Sheet, sheet: Sheet}} Edit `sheet` is what became of `base` */

const TYPING_PAUSE = 500;
const RETRY_PAUSE = 4000;
const REMEMBERED_PLACES = 20;
const PASSING = ["no-connection", "too-fast"];
const LINE = "line-";

/**
 * The key of the notes on a line that is no stored game: the FNV-1a hash of its query.
 * @param {string} query
 */
export function lineKey(query) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(query)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return LINE + hash.toString(16).padStart(16, "0");
}

/** @returns {Record<string, Edit>} by the tab that made them */
const unsent = () => recall("unsentNotes", {});

/**
 * @param {string} id
 * @param {Edit | undefined} edit
 */
const keepUnsent = (id, edit) => remember("unsentNotes", { ...unsent(), [id]: edit });

/** @returns {Record<string, string[]>} the move at which each analysis was left */
const places = () => recall("notePlaces", {});

/**
 * @param {string} key
 * @param {string[]} moves
 */
export function keepPlace(key, moves) {
  const others = Object.entries(places()).filter(([other]) => other !== key);
  remember("notePlaces", Object.fromEntries([...others, [key, moves]].slice(-REMEMBERED_PLACES)));
}

/** @param {string} key */
export const placeOf = (key) => places()[key];

/** Version 0.1 kept analyses in the browser alone, under "ID SEQ" of a game or under a query. */
function adoptDrafts() {
  /** @type {Record<string, {sheet: Sheet, at: string[]}>} */
  const drafts = recall("analyses", {});
  for (const [name, { sheet, at }] of Object.entries(drafts)) {
    const { variant, position, moves, ...rules } = Object.fromEntries(new URLSearchParams(name));
    const key = variant ? lineKey(name) : name.split(" ")[0];
    const whole = variant ? { ...sheet, variant, rules, start: position } : sheet;
    keepUnsent(name, { key, base: { moves: [] }, sheet: whole });
    keepPlace(key, at);
  }
  if (Object.keys(drafts).length) remember("analyses", {});
}

/** Store what any tab of this browser left unsent. What is refused waits for the next time. */
export async function sendUnsentNotes() {
  adoptDrafts();
  for (const [id, edit] of Object.entries(unsent())) {
    const sent = await backend.editNotes(edit.key, edit.base, edit.sheet).then(
      () => true,
      () => false,
    );
    if (sent && JSON.stringify(unsent()[id]) === JSON.stringify(edit)) keepUnsent(id, undefined);
  }
}

/** The page only says what it had and what it has. The core merges that with other tabs' work. */
export class Notes {
  /** Called when another tab's work has come into the tree. */
  onMerge = () => {};
  /** @type {(state: "saving" | "saved" | "unsaved", error?: unknown) => void} */
  onState = () => {};
  #id = `${Date.now()} ${Math.random()}`;
  /** What the tree was when it was last stored or fetched. */
  #base;
  #edited = false;
  #timer = 0;
  #queue = Promise.resolve();

  /**
   * The stored notes, or an edit of them that could not be sent yet.
   * @param {string} key
   * @param {Sheet} stored
   */
  constructor(key, stored) {
    const [id, edit] = Object.entries(unsent()).find(([, one]) => one.key === key) ?? [];
    this.key = key;
    this.#base = edit?.base ?? stored;
    this.root = readSheet(edit?.sheet ?? stored);
    if (!id) return;
    this.edited();
    keepUnsent(id, undefined);
  }

  /** Say that the tree was changed. */
  edited() {
    this.#edited = true;
    this.#keep();
    this.onState("saving");
    this.#later(TYPING_PAUSE);
  }

  /** Store any edit, and take in what other tabs have stored. */
  sync() {
    clearTimeout(this.#timer);
    return (this.#queue = this.#queue.then(() => (this.#edited ? this.#store() : this.#look())));
  }

  async #look() {
    const { record } = await backend.getNotes(this.key).catch(() => ({ record: null }));
    if (record && !this.#edited) this.#take(record);
  }

  async #store() {
    const sheet = writeSheet(this.root);
    this.#edited = false;
    try {
      const { record } = await backend.editNotes(this.key, this.#base, sheet);
      // What was typed meanwhile goes on from what was sent, and is merged in its turn.
      this.#base = sheet;
      this.#keep();
      if (this.#edited) return;
      this.#take(record);
      this.onState("saved");
    } catch (error) {
      this.#edited = true;
      this.onState("unsaved", error);
      if (error instanceof ApiError && PASSING.includes(error.code)) this.#later(RETRY_PAUSE);
    }
  }

  /** @param {Sheet} record */
  #take(record) {
    const { root } = this;
    const stored = readSheet((this.#base = record));
    root.describe(record);
    if (JSON.stringify(writeSheet(root)) === JSON.stringify(writeSheet(stored))) return;
    root.comment = stored.comment;
    root.children = stored.children.map((child) => Object.assign(child, { parent: root }));
    this.onMerge();
  }

  #keep() {
    const edit = { key: this.key, base: this.#base, sheet: writeSheet(this.root) };
    keepUnsent(this.#id, this.#edited ? edit : undefined);
  }

  /** @param {number} milliseconds */
  #later(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.sync(), milliseconds);
  }
}
