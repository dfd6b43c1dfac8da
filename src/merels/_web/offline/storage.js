/**
 * The worker's tables of rows, in IndexedDB. Once that fails they are in memory, and play goes on.
 * `_browser/database.py` is the other end.
 */

/** @typedef {{key: string, version: number, order: number, body?: any, label?: string | null}} Row */
/** @typedef {{table: string, key: string, row: Row | null, expect: number | null}} Change */
/** @typedef {"full" | "forbidden" | "outdated"} Trouble */

const TABLES = ["games", "documents", "beats"];
/**
 * Every row once more without its body, so that a list reads little. Since a record costs far more
 * than its bytes, this table has only a few for each kind of row, and each holds many entries.
 */
const LISTING = "listing";

/** @param {string} table @param {string} key such as "notes/KEY", whose kind is "notes/" */
const pageOf = (table, key) => `${table}/${key.slice(0, key.indexOf("/") + 1)}${key.charCodeAt(key.length - 1) % 16}`;

/**
 * Enter changes in the listing, unless one of them does not find what it expects.
 * @param {IDBObjectStore} listing
 * @param {Change[]} changes
 */
async function enter(listing, changes) {
  const names = [...new Set(changes.map(({ table, key }) => pageOf(table, key)))];
  const read = await Promise.all(names.map((name) => result(listing.get(name))));
  const pages = Object.fromEntries(names.map((name, at) => [name, read[at] ?? new Map()]));
  if (!changes.every((one) => finds(one, pages[pageOf(one.table, one.key)].get(one.key)))) return false;
  for (const { table, key, row } of changes) {
    if (row) pages[pageOf(table, key)].set(key, { ...row, body: undefined });
    else pages[pageOf(table, key)].delete(key);
  }
  for (const name of names) listing.put(pages[name], name);
  return true;
}

/**
 * Step N leads from version N of the schema to the next. A released step never changes.
 * @type {((database: IDBDatabase, upgrade: IDBTransaction) => unknown)[]}
 */
const MIGRATIONS = [
  (database) => {
    for (const table of ["games", "imports", "progress", "documents", "beats"]) {
      database.createObjectStore(table, { keyPath: "key" }).createIndex("order", "order");
    }
  },
  async (database, upgrade) => {
    for (const [table, kind] of [["imports", "import"], ["progress", "progress"]]) {
      for (const row of await result(upgrade.objectStore(table).getAll())) {
        const [key, { game_id, updated = 0, ...fields }] = [row.key.replaceAll("/", "."), row.body];
        const body = { kind, key, version: 1, updated, body: JSON.stringify(fields) };
        upgrade.objectStore("documents").put({ key: `${kind}/${key}`, version: 1, order: updated, body });
      }
      database.deleteObjectStore(table);
    }
    const listing = database.createObjectStore("listing");
    for (const table of ["games", "documents", "beats"]) {
      upgrade.objectStore(table).deleteIndex("order");
      const rows = await result(upgrade.objectStore(table).getAll());
      await enter(listing, rows.map((row) => ({ table, key: row.key, row, expect: null })));
    }
  },
];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {Change} change @param {Row | undefined} stored */
const finds = ({ expect }, stored) => expect === null || expect === (stored?.version ?? 0);

class OnDisk {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  async #connect() {
    const request = indexedDB.open("merels", MIGRATIONS.length);
    request.onupgradeneeded = async ({ oldVersion }) => {
      const upgrade = /** @type {IDBTransaction} */ (request.transaction);
      for (const step of MIGRATIONS.slice(oldVersion)) await step(request.result, upgrade);
    };
    const database = await result(request);
    database.onversionchange = () => this.disconnect();
    return database;
  }

  disconnect() {
    this.#connection?.then((database) => database.close()).catch(() => {});
    this.#connection = undefined;
  }

  /** @param {string} table */
  async #reading(table) {
    return (await (this.#connection ??= this.#connect())).transaction(table).objectStore(table);
  }

  /** @param {string} table @param {string[]} keys @returns {Promise<Row[]>} */
  async get(table, keys) {
    const rows = await this.#reading(table);
    return (await Promise.all(keys.map((key) => result(rows.get(key))))).filter(Boolean);
  }

  /** @param {string} table @param {string} prefix a kind, or none @returns {Promise<Row[]>} */
  async entries(table, prefix) {
    const range = IDBKeyRange.bound(`${table}/${prefix}`, `${table}/${prefix}\uffff`);
    const pages = await result((await this.#reading(LISTING)).getAll(range));
    return pages.flatMap((page) => [...page.values()]);
  }

  /** @param {Change[]} changes */
  async write(changes) {
    const database = await (this.#connection ??= this.#connect());
    const durability = changes.every(({ table }) => table === "beats") ? "relaxed" : "strict";
    const transaction = database.transaction([...TABLES, LISTING], "readwrite", { durability });
    const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    if (!(await enter(transaction.objectStore(LISTING), changes))) return false;
    for (const { table, key, row } of changes) {
      if (row) transaction.objectStore(table).put(row);
      else transaction.objectStore(table).delete(key);
    }
    if ((await ended).type === "abort") throw transaction.error;
    return true;
  }
}

class InMemory {
  /** @type {Record<string, Map<string, Row>>} */
  #tables = Object.fromEntries(TABLES.map((table) => [table, new Map()]));

  /** As much as can still be read of the disk. @param {OnDisk} disk */
  static async copyOf(disk) {
    const copy = new InMemory();
    for (const table of TABLES) {
      const keys = disk.entries(table, "").then((all) => all.map(({ key }) => key));
      const rows = await keys.then((all) => disk.get(table, all)).catch(() => []);
      for (const row of rows) copy.#tables[table].set(row.key, row);
    }
    return copy;
  }

  /** @param {string} table @param {string[]} keys */
  get = (table, keys) => keys.flatMap((key) => this.#tables[table].get(key) ?? []);

  /** @param {string} table @param {string} prefix */
  entries = (table, prefix) => [...this.#tables[table].values()].filter(({ key }) => key.startsWith(prefix));

  /** @param {Change[]} changes */
  write(changes) {
    if (!changes.every((one) => finds(one, this.#tables[one.table].get(one.key)))) return false;
    for (const { table, key, row } of changes) {
      if (row) this.#tables[table].set(key, row);
      else this.#tables[table].delete(key);
    }
    return true;
  }
}

/** @param {any} error @returns {Trouble} */
const troubleOf = (error) =>
  error?.name === "QuotaExceededError" ? "full" : error?.name === "VersionError" ? "outdated" : "forbidden";

/**
 * @param {object} listener
 * @param {(ids: string[]) => void} listener.changed another tab has changed these games
 * @param {(trouble: Trouble) => void} listener.troubled nothing is stored from now on
 * @returns {(call: string) => Promise<string>}
 */
export function openStorage({ changed, troubled }) {
  const disk = new OnDisk();
  const tabs = new BroadcastChannel("merels.games");
  /** @type {Promise<InMemory> | undefined} */
  let memory;
  /** @type {Trouble | undefined} */
  let trouble;
  tabs.onmessage = ({ data }) => changed(data);

  /**
   * @param {"get" | "entries" | "write"} name
   * @param {any[]} given
   * @param {boolean} [lasting] answer with the trouble rather than go on in memory
   */
  async function run(name, given, lasting) {
    const on = (/** @type {any} */ tables) => tables[name](...given);
    if (memory) return lasting ? trouble : on(await memory);
    try {
      // Safari drops the connection of a page that was in the background, so it is made anew.
      const answer = await on(disk).catch(() => (disk.disconnect(), on(disk)));
      /** @type {Change[]} */
      const games = name === "write" && answer ? given[0] : [];
      const ids = games.filter(({ table }) => table === "games").map(({ key }) => key);
      if (ids.length) tabs.postMessage(ids);
      return answer;
    } catch (error) {
      if (lasting) return troubleOf(error);
      if (!memory) troubled((trouble = troubleOf(error)));
      return on(await (memory ??= InMemory.copyOf(disk)));
    }
  }

  /** @type {Record<string, (...given: any[]) => Promise<unknown>>} */
  const calls = {
    get: (table, keys) => run("get", [table, keys]),
    write: (changes, lasting) => run("write", [changes], lasting),
    async list(table, prefix, /** @type {string[]} */ tags, limit) {
      /** @type {Row[]} */
      const entries = await run("entries", [table, prefix]);
      return entries
        .filter(({ label }) => tags.every((tag) => label?.includes(tag) ?? true))
        .sort((a, b) => b.order - a.order || (a.key < b.key ? -1 : 1))
        .slice(0, limit ?? Infinity)
        .map(({ key, version, label }) => [key, version, label]);
    },
  };

  return async (call) => {
    const [name, ...given] = JSON.parse(call);
    return JSON.stringify(await calls[name](...given));
  };
}
