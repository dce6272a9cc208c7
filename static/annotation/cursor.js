// Selecting without a mouse: from one group name to the next, or sentence by sentence.

import { lettersAt, overlap, rangeOf, select, selectedPassage, sentences } from "./passages.js";

/** The reader's place in the article that is on screen. */
export class Cursor {
  #names;
  #sentences;
  #stops;
  #visited = null;
  #last = null;

  constructor() {
    const mentions = JSON.parse(document.getElementById("mentions").textContent);
    this.#names = ["title", "text"].flatMap((part) =>
      mentions[part].map(([group, start, end]) => ({ part, group, start, end })),
    );
    CSS.highlights?.delete("name");
  }

  get sentences() {
    return (this.#sentences ??= sentences());
  }

  /** The names to jump between. A sentence that names one group thrice is one stop. */
  get stops() {
    if (this.#stops) return this.#stops;
    const place = (name) => `${name.group} ${this.sentences.findIndex((s) => overlap(s, name))}`;
    const firsts = new Map();
    for (const name of this.#names) if (!firsts.has(place(name))) firsts.set(place(name), name);
    return (this.#stops = [...firsts.values()]);
  }

  /** Such as "2 / 7", so that the reader knows when they have seen every name. */
  get progress() {
    return `${this.stops.indexOf(this.#visited) + 1} / ${this.stops.length}`;
  }

  /** The slug of the group that is named in the passage or nearest to it, or "". */
  nearestGroup(passage) {
    const distance = ({ part, start, end }) =>
      part === passage.part ? Math.max(0, start - passage.end, passage.start - end) : Infinity;
    // Of two names in one sentence, the one that the reader jumped to is meant.
    const names = this.#visited ? [this.#visited, ...this.#names] : this.#names;
    return names.reduce((a, b) => (distance(b) < distance(a) ? b : a), names[0])?.group ?? "";
  }

  /** Select the sentence of the next name, or with -1 that of the previous one. */
  toName(step) {
    if (!this.stops.length) return;
    const from = this.#visited || step > 0 ? this.stops.indexOf(this.#visited) : 0;
    this.#visited = this.stops.at((from + step) % this.stops.length);
    CSS.highlights?.set("name", new Highlight(rangeOf(this.#visited)));
    const around = this.sentences.filter((sentence) => overlap(sentence, this.#visited));
    this.#select({ ...around[0], end: around.at(-1).end });
  }

  toSentence(step) {
    const from = selectedPassage() ?? this.#last;
    const inView = (sentence) => rangeOf(sentence).getBoundingClientRect().top > innerHeight / 8;
    this.#select(from ? this.#beside(from, step) : this.sentences.find(inView));
  }

  /** Add the next sentence to the selection, or with -1 the previous one. */
  extend(step) {
    const from = selectedPassage();
    if (!from) return this.toSentence(step);
    const added = this.#beside(from, step);
    if (added?.part !== from.part) return;
    this.#select(step > 0 ? { ...from, end: added.end } : { ...from, start: added.start });
  }

  toPoint(x, y) {
    const letters = lettersAt(x, y);
    this.#select(this.sentences.find((sentence) => overlap(sentence, letters)));
  }

  #beside(passage, step) {
    const touched = (sentence) => overlap(sentence, passage);
    const edge = step > 0 ? this.sentences.findLastIndex(touched) : this.sentences.findIndex(touched);
    return this.sentences[edge + step];
  }

  #select(passage) {
    if (passage) select((this.#last = passage));
  }
}
