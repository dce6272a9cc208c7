// Takes parcels to the server, one at a time, and tries again until it is answered.

const PATIENCE = 20_000;
const LONGEST_PAUSE = 15_000;
const TROUBLES = { 0: "login", 403: "login", 409: "stranger" };

export class Courier {
  /** Why the last parcel did not arrive, or "". */
  trouble = "";
  #address;
  #desk;
  #away = false;
  #again = false;
  #stopped = false;
  #failures = 0;
  #retry;

  /** The desk has `pack()`, `received(parcel, answer, sentAt)` and `failed()`. */
  constructor(address, desk) {
    this.#address = address;
    this.#desk = desk;
  }

  async send() {
    if (this.#stopped) return;
    this.#again = this.#away;
    if (this.#away) return;
    clearTimeout(this.#retry);
    this.#away = true;
    const [parcel, sentAt] = [this.#desk.pack(), Date.now()];
    const { answer, trouble = "" } = await this.#deliver(parcel);
    this.#away = false;
    if (this.#stopped) return;
    this.trouble = trouble;
    if (trouble) {
      this.#retry = setTimeout(() => this.send(), Math.min(LONGEST_PAUSE, 500 * 2 ** this.#failures++));
      return this.#desk.failed();
    }
    this.#failures = 0;
    this.#desk.received(parcel, answer, sentAt);
    if (this.#again) this.send();
  }

  /** A last parcel from a closing page. No answer comes, so the outbox stays as it is. */
  farewell() {
    if (this.#stopped) return;
    this.#post({ ...this.#desk.pack(), leaving: true }, { keepalive: true }).catch(() => {});
  }

  stop() {
    this.#stopped = true;
  }

  async #deliver(parcel) {
    try {
      const response = await this.#post(parcel, { signal: AbortSignal.timeout(PATIENCE) });
      if (response.ok) return { answer: await response.json() };
      return { trouble: TROUBLES[response.status] ?? "offline" };
    } catch {
      return { trouble: "offline" };
    }
  }

  #post(parcel, options) {
    // A login in another tab changes the token, so the one in this page may be stale.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
    return fetch(this.#address, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify(parcel),
      redirect: "manual", // the way to the login page, whose status reads 0
      ...options,
    });
  }
}
