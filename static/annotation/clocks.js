// How long an article took, and when a break is due.

const MINUTE = 60_000;
const A_BREAK = 5 * MINUTE;

/** Counts from `restart`, while the page is in view. */
export class Stopwatch {
  #counted = 0;
  #since = null;

  constructor() {
    document.addEventListener("visibilitychange", () => this.#lap(1000 * this.seconds));
  }

  get seconds() {
    return (this.#counted + (this.#since === null ? 0 : performance.now() - this.#since)) / 1000;
  }

  restart() {
    this.#lap(0);
  }

  #lap(counted) {
    this.#counted = counted;
    this.#since = document.hidden ? null : performance.now();
  }
}

/** A stretch of work without a break. A reload does not end it. */
export class Stint {
  #key;
  #limit;
  #began;
  #active;

  constructor(coder, minutes) {
    this.#key = `mercek-stint:${coder}`;
    this.#limit = minutes * MINUTE;
    [this.#began, this.#active] = JSON.parse(localStorage.getItem(this.#key)) ?? [0, 0];
    this.noteActivity();
    addEventListener("pagehide", () => {
      localStorage.setItem(this.#key, JSON.stringify([this.#began, this.#active]));
    });
  }

  get isTooLong() {
    return this.#active - this.#began >= this.#limit;
  }

  noteActivity() {
    if (Date.now() - this.#active >= A_BREAK) this.restart();
    this.#active = Date.now();
  }

  restart() {
    this.#began = Date.now();
  }
}
