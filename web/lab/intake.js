// Data that is dropped or pasted.
import { isTyping } from './ui/controls.js';

/**
 * @param {HTMLElement | Document} target
 * @param {import('./element.js').LeastwiseLab} element
 */
export function acceptData(target, element) {
  /**
   * @template {keyof HTMLElementEventMap} Name
   * @param {Name} name
   * @param {(event: HTMLElementEventMap[Name]) => void} handle
   */
  const on = (name, handle) =>
    target.addEventListener(
      name,
      (event) =>
        event.defaultPrevented || !element.lab.shows('data') || handle(/** @type {any} */ (event)),
    );

  on('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    element.dropping = true;
  });
  on('dragleave', () => {
    element.dropping = false;
  });
  on('drop', (event) => {
    element.dropping = false;
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    element.open(file);
  });
  on('paste', (event) => {
    // A spreadsheet puts a picture of its cells on the clipboard, beside their text.
    const text = event.clipboardData?.getData('text/plain') ?? '';
    const content = /[\r\n]/.test(text.trim()) ? text : event.clipboardData?.files[0];
    if (!content || isTyping(event)) return;
    event.preventDefault();
    element.open(content);
  });
}
