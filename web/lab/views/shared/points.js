/** @param {number} count of points */
export function pointLook(count) {
  if (count > 600) return { size: 2.5, opacity: 0.5 };
  return count > 100 ? { size: 3.5, opacity: 0.65 } : { size: 5.5, opacity: 0.85 };
}
