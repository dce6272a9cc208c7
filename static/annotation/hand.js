// The articles that are leased to this coder, in turn. Each is an element of `_card.html`.

import { takesBack } from "./outbox.js";

export const articleOf = (card) => Number(card.dataset.article);

export class Hand {
  #cards;
  #outbox;

  constructor(cards, outbox) {
    this.#outbox = outbox;
    this.#cards = this.#withoutDone(cards);
  }

  get articles() {
    return this.#cards.map(articleOf);
  }

  /** The one to read now. There is none while an undone article is on its way back. */
  get first() {
    const awaited = (act) => takesBack(act) && !this.articles.includes(act.article);
    return [...this.#outbox.byArticle.values()].some(awaited) ? undefined : this.#cards[0];
  }

  putFirst(card) {
    this.#cards = [card, ...this.#cards.filter((held) => articleOf(held) !== articleOf(card))];
  }

  keepOnly(wanted) {
    this.#cards = this.#cards.filter(wanted);
  }

  /** Follow the server, which knows nothing yet of the outbox. The card on screen keeps its place. */
  update({ hand, cards }, shown) {
    const pending = this.#outbox.byArticle;
    const stays = (card) => card === shown || pending.has(articleOf(card)) || hand.includes(articleOf(card));
    const arrived = cards.map(parse).filter((card) => !this.articles.includes(articleOf(card)));
    const turn = (card) => (card === shown ? -2 : hand.indexOf(articleOf(card)));
    this.#cards = this.#withoutDone([...this.#cards.filter(stays), ...arrived]);
    this.#cards.sort((a, b) => turn(a) - turn(b));
  }

  #withoutDone(cards) {
    const pending = this.#outbox.byArticle;
    return cards.filter((card) => !pending.has(articleOf(card)) || takesBack(pending.get(articleOf(card))));
  }
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}
