// The package speaks English, and carries none of the page's sentences.
import catalogue from './en/package/index.js';
import { Language } from './language.js';

export const english = new Language('en-GB', catalogue);
