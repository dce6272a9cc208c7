// What a coder has done and the server has not confirmed yet. It outlasts the page and the login.
// Each coder has their own, so that on a shared laptop nothing is sent in another's name.

const MAX_ACTS = 50;

export class Outbox {
  #key;

  constructor(coder) {
    this.#key = `mercek-outbox:${coder}`;
  }

  get acts() {
    return JSON.parse(localStorage.getItem(this.#key)) ?? [];
  }

  /** As many of the oldest as the server takes at once. */
  get parcel() {
    return this.acts.slice(0, MAX_ACTS);
  }

  /** The last act on each article. */
  get byArticle() {
    return new Map(this.acts.map((act) => [act.article, act]));
  }

  add(fields) {
    const act = { ...fields, id: newId() };
    this.#store([...this.acts, act]);
    return act;
  }

  remove(answered) {
    this.#store(this.acts.filter(({ id }) => !answered.some((act) => act.id === id)));
  }

  #store(acts) {
    localStorage.setItem(this.#key, JSON.stringify(acts));
  }
}

/** Whether the act brings its article back, and does not send it away. */
export const takesBack = (act) => act.kind === "undo" || act.kind === "unskip";

// `crypto.randomUUID` is missing where the site is served without TLS.
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
