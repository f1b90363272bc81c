// Has the lab write its code for some fits, and runs all of it, with one start of each interpreter.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { scriptText } from '../../web/engine/code/script.js';
import { cleanCopy, writeCode } from '../../web/engine/code/scripts.js';
import { NO_EDITS } from '../../web/engine/document/edits.js';
import { Memory, Work } from '../../web/engine/work/work.js';
import { english } from '../../web/messages/page.js';

/** Where conda-forge's current Python and R are; the others are Debian's. */
const CURRENT = process.env.CURRENT_RELEASES;

// Each runs its script in every folder, and leaves there what it printed and its coefficients.
const LANGUAGES = {
  python: {
    script: 'fit.py',
    commands: [process.env.PYTHON ?? '/usr/bin/python3', `${CURRENT}/python`],
    flags: ['-c'],
    driver: `
import contextlib, os, runpy, sys, traceback
for folder in sys.argv[1:]:
    os.chdir(folder)
    with open("python.txt", "w", encoding="utf-8") as out, contextlib.redirect_stdout(out):
        try:
            made = runpy.run_path("fit.py")
            model = made.get("model")
            values = made["result"].values() if "result" in made else made["best"] if model is None else [model.intercept_] * model.fit_intercept + list(model.coef_ / made.get("scale", 1))
            print("COEFFICIENTS", *values)
        except Exception:
            traceback.print_exc(file=out)`,
  },
  r: {
    script: 'fit.R',
    commands: ['Rscript', `${CURRENT}/Rscript`],
    flags: ['-e'],
    driver: `for (folder in commandArgs(TRUE)) { setwd(folder); sink("r.txt"); made <- new.env();
      tryCatch({ source("fit.R", made);
        cat("COEFFICIENTS", sprintf("%.17g", if (is.null(made$model)) made$b else coef(made$model)), fill = 1e5);
        if (!is.null(made$errors)) cat("ERRORS", sprintf("%.17g", made$errors), fill = 1e5)
      }, error = print); sink() }`.replaceAll('\n', ' '),
  },
  javascript: {
    script: 'fit.mjs',
    commands: [process.execPath],
    flags: ['--input-type=module', '-e'],
    driver: `
import { appendFileSync, writeFileSync } from 'node:fs';
for (const folder of process.argv.slice(1)) {
  process.chdir(folder);
  writeFileSync('javascript.txt', '');
  console.log = (...words) => appendFileSync('javascript.txt', words.join(' ') + '\\n');
  appendFileSync('fit.mjs', 'console.log("COEFFICIENTS", ...model.coefficients.filter((b) => b !== null));');
  await import(folder + '/fit.mjs').catch(console.log);
}`,
  },
};

async function finish(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    await value;
  }
}

async function prepare(
  folder,
  {
    name = 'data.csv',
    content,
    onDisk = content,
    pasted,
    options = {},
    formula,
    fitOptions = {},
    edits,
    shaping,
    robust,
    request,
  },
) {
  const source = { id: name, name, content: pasted ? content : new File([content], name) };
  const work = new Work(new Memory(), {
    data: { source, options },
    edits: { ...NO_EDITS, ...edits },
    shaping,
    formula,
    fitOptions,
  });
  mkdirSync(folder);
  if (!pasted) writeFileSync(join(folder, name), onDisk);
  const written = {};
  for (const [language, { script }] of Object.entries(LANGUAGES)) {
    const made = await finish(
      writeCode(work, { language, robust, cleanName: 'clean.csv', ...request }),
    );
    written[language] = { ...made, code: scriptText(made.script, english.say), outputs: [] };
    writeFileSync(join(folder, script), written[language].code);
  }
  const clean = await finish(cleanCopy(work));
  writeFileSync(join(folder, 'clean.csv'), Buffer.from(await clean.arrayBuffer()));
  return { model: await finish(work.model()), written };
}

/** For each fit, the lab's model, and by language the code and what each release printed. */
export async function runCode(fits) {
  const root = mkdtempSync(join(tmpdir(), 'leastwise-code-'));
  try {
    mkdirSync(join(root, 'node_modules'));
    symlinkSync(resolve('.'), join(root, 'node_modules/leastwise'));
    const folders = fits.map((_, index) => join(root, String(index)));
    const results = [];
    for (const [index, fit] of fits.entries()) results.push(await prepare(folders[index], fit));
    const env = { ...process.env, LC_ALL: 'C.UTF-8', TZ: 'America/New_York' };
    await Promise.all(
      Object.entries(LANGUAGES).map(async ([language, { commands, flags, driver }]) => {
        for (const command of commands) {
          await promisify(execFile)(command, [...flags, driver, ...folders], { env });
          for (const [index, { written }] of results.entries()) {
            const output = readFileSync(join(folders[index], `${language}.txt`), 'utf8');
            written[language].outputs.push(`${command}\n${output}`);
          }
        }
      }),
    );
    return results;
  } finally {
    rmSync(root, { recursive: true });
  }
}
