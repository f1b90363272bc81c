// index.html carries the lessons, so that its links lead somewhere when it is copied on its own.
import exam from './lessons/exam.html';
import heartRate from './lessons/heart-rate.html';
import styles from './lessons/lesson.css';
import lifeSpan from './lessons/life-span.html';
import pendulum from './lessons/pendulum.html';

export const LESSONS = new Map([
  ['heart-rate', heartRate],
  ['life-span', lifeSpan],
  ['exam', exam],
  ['pendulum', pendulum],
]);

/**
 * Puts a lesson in the place of the page.
 * @param {string | null} name
 * @returns {boolean} whether there is one of that name
 */
export function showLesson(name) {
  const source = LESSONS.get(name ?? '');
  if (!source) return false;
  const { title, body } = new DOMParser().parseFromString(source, 'text/html');
  for (const link of body.querySelectorAll('nav a')) {
    const other = link.getAttribute('href')?.replace('.html', '') ?? '';
    link.setAttribute('href', LESSONS.has(other) ? `?lesson=${other}` : location.pathname);
  }
  document.title = title;
  document.querySelector('style')?.replaceChildren(String(styles));
  document.body.replaceWith(body);
  return true;
}
