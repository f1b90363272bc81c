import anscombe1 from './examples/anscombe-1.csv';
import anscombe2 from './examples/anscombe-2.csv';
import anscombe3 from './examples/anscombe-3.csv';
import anscombe4 from './examples/anscombe-4.csv';
import exam from './examples/exam.csv';
import heartRate from './examples/heart-rate.csv';
import lifeSpan from './examples/life-span.csv';
import pendulum from './examples/pendulum.csv';

/**
 * Links call an example by its name, so a name never changes.
 * @param {import('../messages/page.js').Say} say
 * @returns {import('../lab/element.js').Example[]}
 */
export const examplesIn = (say) => [
  {
    name: 'Heart rate',
    text: heartRate,
    formula: 'heartrate ~ speed',
    credit: say('example.heart-rate'),
  },
  {
    name: 'Life span',
    text: lifeSpan,
    formula: 'age ~ cigarettes + bmi + is_male',
    credit: say('example.life-span'),
  },
  {
    name: 'Exam',
    text: exam,
    formula: 'passed ~ study + sleep',
    family: 'binomial',
    credit: say('example.exam'),
  },
  {
    name: 'Pendulum',
    text: pendulum,
    formula: 'T^2 ~ L',
    credit: say('example.pendulum'),
  },
  ...Object.entries({ I: anscombe1, II: anscombe2, III: anscombe3, IV: anscombe4 }).map(
    ([number, text]) => ({
      name: `Anscombe ${number}`,
      text,
      formula: 'y ~ x',
      credit: say('example.anscombe'),
    }),
  ),
];
