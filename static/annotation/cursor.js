// Selecting without a mouse: from one group name to the next, or sentence by sentence.

import { lettersAt, overlap, passagesOf, rangeOf, select, selectedPassage, sentences } from "./passages.js";

/** The reader's place in the article that is on screen. */
export class Cursor {
  #names;
  #sentences = sentences();
  #naming;
  #last = null;

  constructor() {
    const mentions = JSON.parse(document.getElementById("mentions").textContent);
    this.#names = ["title", "text"].flatMap((part) =>
      mentions[part].map(([group, start, end]) => ({ part, group, start, end })),
    );
    this.#naming = this.#sentencesWith(this.#names);
  }

  /** Such as "2 / 7", so that the reader knows when they have seen every name. */
  get progress() {
    const reached = this.#naming.filter((sentence) => this.#last && !isAfter(sentence, this.#last));
    return `${reached.length} / ${this.#naming.length}`;
  }

  /** The slugs of the groups that the passage names, or else of the nearest one. */
  groupsOf(passage) {
    const distance = ({ part, start, end }) =>
      part === passage.part ? Math.max(0, start - passage.end + 1, passage.start - end + 1) : Infinity;
    const least = Math.min(...this.#names.map(distance));
    return [...new Set(this.#names.filter((name) => distance(name) === least).map(({ group }) => group))];
  }

  /** Select the next sentence that names a group, or with -1 the previous one. */
  toName(step) {
    this.#select(this.#around(this.#naming, step));
  }

  toEvidence() {
    this.#select(this.#around(this.#sentencesWith(passagesOf("evidence")), 1));
  }

  /** A reader who has scrolled away from their place starts anew at the top of the screen. */
  toSentence(step) {
    const goesOn = this.#place && isInView(this.#place);
    this.#select(goesOn ? this.#beside(this.#sentences, step) : this.#sentences.find(isInView));
  }

  /** Add the next sentence to the selection, or with -1 the previous one. */
  extend(step) {
    const from = selectedPassage();
    if (!from) return this.toSentence(step);
    const added = this.#beside(this.#sentences, step);
    if (added?.part !== from.part) return;
    this.#select(step > 0 ? { ...from, end: added.end } : { ...from, start: added.start });
  }

  toPoint(x, y) {
    this.#select(this.#sentencesWith([lettersAt(x, y)])[0]);
  }

  get #place() {
    return selectedPassage() ?? this.#last;
  }

  #sentencesWith(passages) {
    return this.#sentences.filter((sentence) => passages.some((passage) => overlap(sentence, passage)));
  }

  #beside(stops, step) {
    const place = this.#place;
    return step > 0 ? stops.find((stop) => isAfter(stop, place)) : stops.findLast((stop) => isAfter(place, stop));
  }

  #around(stops, step) {
    return (this.#place && this.#beside(stops, step)) ?? stops.at(step > 0 ? 0 : -1);
  }

  #select(passage) {
    if (passage) select((this.#last = passage));
  }
}

function isInView(passage) {
  const { top, bottom } = rangeOf(passage).getBoundingClientRect();
  return bottom > innerHeight / 8 && top < innerHeight;
}

const isAfter = (a, b) => (a.part === b.part ? a.start >= b.end : a.part === "text");
