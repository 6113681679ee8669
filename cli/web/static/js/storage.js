/** The browser's stores. Any of them may be switched off or full, and the page goes on. */

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @returns {boolean} whether the browser kept it
 */
export function keep(key, value) {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function recallInTab(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Keep a value through a reload, but not from another tab.
 * @param {string} key
 * @param {unknown} value
 */
export function keepInTab(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

/** @param {string} key */
export const recallLarge = (key) => inDatabase((store) => store.get(key));

/**
 * Change a value that holds files, which are too large for the other stores. It is read and
 * written in one transaction, so that nothing is lost of what another tab has added.
 * @param {string} key
 * @param {(old: any) => unknown} change
 */
export const changeLarge = (key, change) =>
  inDatabase((store) => {
    const reading = store.get(key);
    reading.addEventListener("success", () => store.put(change(reading.result), key));
    return reading;
  });

/** @param {(store: IDBObjectStore) => IDBRequest} use */
async function inDatabase(use) {
  try {
    const opening = indexedDB.open("mines");
    opening.onupgradeneeded = () => opening.result.createObjectStore("values");
    const database = await resultOf(opening);
    const request = use(database.transaction("values", "readwrite").objectStore("values"));
    database.close(); // which waits for the request
    // A change is lost to a reload until its whole transaction has ended.
    await new Promise((resolve, reject) => {
      request.transaction?.addEventListener("complete", resolve);
      request.transaction?.addEventListener("abort", reject);
    });
    return request.result;
  } catch {
    return null;
  }
}

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
