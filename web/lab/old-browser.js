// Runs before any other code of a script, so it may use nothing that an old browser lacks.
import messages from '../messages/en/page/browser.js';

/** Safari 16.4 brought the first, Chrome 111 the second and Firefox 115 the third. */
export const isRecentEnough = () =>
  'CompressionStream' in self &&
  CSS.supports('color', 'color-mix(in srgb, red, blue)') &&
  'toSorted' in Array.prototype;

/** Every lab of the page becomes one sentence. */
export function refuse() {
  if (customElements.get('leastwise-lab')) return;
  class Refusal extends HTMLElement {
    /** @type {string[]} The widget reads this. */
    static observedAttributes = [];

    constructor() {
      super();
      const sentence = document.createElement('p');
      sentence.setAttribute('role', 'alert');
      sentence.textContent = messages['browser.too-old'];
      sentence.style.cssText = 'padding: 1em; border: 1px solid; border-radius: 8px';
      this.attachShadow({ mode: 'open' }).append(sentence);
    }
  }
  customElements.define('leastwise-lab', Refusal);
}
