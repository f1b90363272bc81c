// Every sentence, for the lab and the page.
import ofPackage from './en/package/index.js';
import ofPage from './en/page/index.js';
import { Language } from './language.js';

const catalogue = { ...ofPackage, ...ofPage };

/** @typedef {keyof typeof catalogue} MessageId */
/** @typedef {Language<MessageId>['say']} Say */

export const english = new Language('en-GB', catalogue);
