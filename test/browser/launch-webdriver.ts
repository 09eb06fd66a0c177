import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Builder, type WebDriver } from 'selenium-webdriver';
import firefox from 'selenium-webdriver/firefox.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { findProgram } from './find-browsers.js';

interface Launched {
  driver: WebDriver;
  close: () => Promise<void>;
}

/** Playwright drives only its own builds of these two, so the system's are driven through WebDriver. */
export const OTHER_BROWSERS = [
  { name: 'Firefox', programs: ['firefox-esr', 'geckodriver'], launch: launchFirefox },
  { name: 'WebKit', programs: ['WebKitWebDriver', 'Xvfb'], launch: launchWebKit },
];

async function launchFirefox(): Promise<Launched> {
  const options = new firefox.Options().setBinary(findProgram('firefox-esr') as string).addArguments('-headless');
  // With both paths given, Selenium downloads nothing.
  const driver = firefox.Driver.createSession(options, new firefox.ServiceBuilder(findProgram('geckodriver')).build());
  await driver.getSession();
  return { driver, close: () => driver.quit() };
}

/** WebKitGTK has no headless mode, so it gets a screen of its own. */
async function launchWebKit(): Promise<Launched> {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1024x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [display] = await once(screen.stdout, 'data');
  const port = await findFreePort('127.0.0.1');
  const env = { ...process.env, DISPLAY: `:${parseInt(display)}` };
  const service = new DriverService(findProgram('WebKitWebDriver') as string, {
    loopback: true,
    port,
    args: [`--port=${port}`],
    env,
  });
  async function stop(): Promise<void> {
    await service.kill();
    screen.kill();
  }
  try {
    const builder = new Builder().usingServer(await service.start()).withCapabilities({ browserName: 'MiniBrowser' });
    const driver = await builder.build();
    return { driver, close: () => driver.quit().finally(stop) };
  } catch (error) {
    await stop();
    throw error;
  }
}
