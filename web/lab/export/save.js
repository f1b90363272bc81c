// The two ways in which something leaves the lab.

// A browser may read the URL only once the user has agreed to the download.
const URL_LIFE_MS = 60_000;

/**
 * A sandbox without allow-downloads drops a download, and no event tells of it. Its attribute can be
 * read only while the frames around this one are of the same origin.
 */
function fateOfDownloads() {
  for (let inner = /** @type {Window} */ (window); inner !== inner.parent; inner = inner.parent) {
    const frame = /** @type {HTMLIFrameElement | null} */ (inner.frameElement);
    if (!frame) return 'unknown';
    if (frame.hasAttribute('sandbox') && !frame.sandbox.contains('allow-downloads'))
      return 'blocked';
  }
  return 'made';
}

/**
 * @param {string} name the file's
 * @param {Blob | string} content
 * @returns {'made' | 'blocked' | 'unknown'}
 */
export function saveFile(name, content) {
  const type = content instanceof Blob && content.type ? content.type : 'application/octet-stream';
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
  return fateOfDownloads();
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} false where the page may not: in most frames, and over plain http
 */
export const copyText = (text) => succeeds(() => navigator.clipboard.writeText(text));

/**
 * Safari allows this only during the click, so what is not yet made is given as a promise.
 * @param {Record<string, string | Promise<Blob>>} forms of one thing, by their media types
 */
export function copyData(forms) {
  const blobs = Object.entries(forms).map(([type, form]) => [
    type,
    typeof form === 'string' ? new Blob([form], { type }) : form,
  ]);
  return succeeds(() => navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]));
}

/** @param {() => Promise<void>} copy */
async function succeeds(copy) {
  try {
    await copy();
    return true;
  } catch {
    return false;
  }
}
