// The core's calls on measurements. c/leastwise.h says what each does.

/** @import { Job } from './bridge.js' */

/** @type {(job: Job) => void} */
export const believeSigmas = (job) => job.call('lw_model_believe_sigmas');
