// Moves what version 1 stored into today's stores. The engine gives each document its old meaning
// when it is opened.
import { BLANK } from '../../engine/document/document.js';

/** @param {IDBTransaction} transaction that upgrades the database */
export function upgradeVersion1(transaction) {
  const [entries, files, documents, pieces] = ['entries', 'files', 'documents', 'pieces'].map(
    (name) => transaction.objectStore(name),
  );
  const [all, ids, contents] = [entries.getAll(), files.getAllKeys(), files.getAll()];
  contents.onsuccess = () => {
    const contentOf = new Map(ids.result.map((id, index) => [id, contents.result[index]]));
    for (const [id, content] of contentOf) pieces.put(content, [id, 0]);
    for (const { tab, link, time, source, state } of all.result) {
      const { edits: rowEdits, ...rest } = state;
      const document = { ...BLANK, ...rest, id: source, touched: true, rowEdits, version: 1 };
      documents.put({ tab, link, time, document, isFile: contentOf.get(source) instanceof File });
    }
    transaction.db.deleteObjectStore('entries');
    transaction.db.deleteObjectStore('files');
  };
}
