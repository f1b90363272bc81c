// Drives Firefox or WebKit through WebDriver. Playwright can drive only its own builds of them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { Builder } from 'selenium-webdriver';
import { waitForServer } from 'selenium-webdriver/http/util.js';

const firefox = (binary) => ({
  command: process.env.GECKODRIVER,
  capabilities: { browserName: 'firefox', 'moz:firefoxOptions': { binary, args: ['-headless'] } },
});

export const BROWSERS = {
  'Firefox 115': firefox(process.env.OLDEST_FIREFOX),
  Firefox: firefox(process.env.FIREFOX),
  // Its automated sessions are private ones, as strict about storage as Safari's.
  WebKit: { command: 'WebKitWebDriver', capabilities: { browserName: 'MiniBrowser' } },
};

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs in the page: the visible elements, in any shadow root, that match and have this text. */
function findAll(selector, text, root = document) {
  return [...root.querySelectorAll('*')].flatMap((element) => {
    const wanted =
      element.matches(selector) &&
      element.textContent.includes(text ?? '') &&
      (element.type === 'file' || element.getClientRects().length > 0);
    const inside = element.shadowRoot ? findAll(selector, text, element.shadowRoot) : [];
    return wanted ? [element, ...inside] : inside;
  });
}

export async function launch(t, { command, capabilities }) {
  const port = await freePort();
  const server = spawn(command, [`--port=${port}`], { stdio: 'ignore' });
  let driver;
  t.after(async () => {
    await driver?.quit().catch(() => {});
    server.kill();
  });
  const address = `http://127.0.0.1:${port}`;
  await waitForServer(address, 30_000);
  driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
  await driver.manage().setTimeouts({ script: 60_000 });
  await driver.manage().window().setRect({ width: 1280, height: 1000 });

  /** Calls a function in the page, where it has `findAll`. */
  const run = (action, ...values) =>
    driver.executeScript(`${findAll}; return (${action})(...arguments);`, ...values);

  /** The same, again and again until it gives something. */
  async function until(action, ...values) {
    for (const deadline = Date.now() + 30_000; Date.now() < deadline; await setTimeout(40)) {
      const result = await run(action, ...values);
      if (result) return result;
    }
    throw new Error(`This never came true, for ${JSON.stringify(values)}: ${action}`);
  }

  const find = (selector, text) => until((...query) => findAll(...query)[0], selector, text ?? '');
  const click = async (selector, text) => (await find(selector, text)).click();
  return { driver, run, until, find, click };
}
