// The data at the address in `src`.

/** @import { Message } from '../../messages/language.js' */

/** @param {string} address */
export const nameIn = (address) => address.match(/^(?!data:|blob:)(?:[^?#]*\/)?([^/?#]+)/)?.[1];

/**
 * A browser tells a page only that a request failed. Where the page stands tells why.
 * @param {string} address
 * @returns {Message}
 */
function whyRefused(address) {
  if (location.protocol === 'file:') return { id: 'download.from-disk' };
  if (origin === 'null') return { id: 'download.from-sandbox' };
  const link = Object.assign(document.createElement('a'), { href: address });
  return { id: link.origin === origin ? 'download.failed' : 'download.from-another-site' };
}

/**
 * @param {string} address
 * @param {AbortSignal} signal
 * @returns {Promise<{ content?: Blob, refusal?: Message }>}
 */
export async function download(address, signal) {
  try {
    const response = await fetch(address, { signal });
    if (response.ok) return { content: await response.blob() };
    return { refusal: { id: 'download.status', values: { status: String(response.status) } } };
  } catch {
    return { refusal: whyRefused(address) };
  }
}
