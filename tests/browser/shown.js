// What a lab shows, as lines of text that two labs can be compared by.

/** Runs in the page. The history's buttons are left out, since a fresh lab has no history. */
export function linesShownBy(element) {
  const lines = [];
  function visit(node) {
    if (node.nodeType === Node.TEXT_NODE && node.data.trim()) lines.push(node.data.trim());
    if (
      node.nodeType !== Node.ELEMENT_NODE ||
      node.matches('.history, .progress, slot, style, [aria-live]')
    )
      return;
    // Where a long table is scrolled to, and which of its cells are selected, is not in the document.
    if (node.matches('.foot') || (node.matches('tbody') && node.parentNode.ariaRowCount > 12))
      return;
    if (node.matches('select'))
      return lines.push(`menu ${node.selectedOptions[0]?.text} of ${node.length}`);
    if (node.matches('input, textarea'))
      lines.push(`box ${node.type === 'checkbox' ? node.checked : node.value}`);
    for (const name of ['aria-pressed', 'aria-selected', 'disabled', 'open'])
      if (node.hasAttribute(name)) lines.push(`${name}=${node.getAttribute(name)}`);
    for (const { label, data } of node.chart?.data?.datasets ?? [])
      lines.push(`series ${label} ${JSON.stringify(data)}`);
    for (const child of (node.shadowRoot ?? node).childNodes) visit(child);
  }
  visit(element);
  return lines;
}
