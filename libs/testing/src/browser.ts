import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export const PHONE = { width: 390, height: 844 };
const DESKTOP = { width: 1280, height: 900 };

/** Starts the Chromium that `CHROMIUM` names, or else the one on `PATH`. For `*.browser.test.ts`. */
export async function startBrowser(): Promise<Browser> {
  const { CHROMIUM, PATH = '' } = process.env;
  const onPath = (name: string): string[] => PATH.split(delimiter).map((folder) => join(folder, name));
  const executablePath = (CHROMIUM ? [CHROMIUM, ...onPath(CHROMIUM)] : NAMES.flatMap(onPath)).find(existsSync);
  if (!executablePath) throw new Error('Browser tests need Chromium. Install it, or set CHROMIUM to its path.');
  // Loaded here, because it is large and most tests have no use for it.
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath });
}

/** A page with cookies of its own. `faults` gathers script errors and whatever the content security policy refused. */
export async function newPage(
  browser: Browser,
  options: BrowserContextOptions = {},
): Promise<Page & { faults: string[] }> {
  const page = await browser.newPage({ viewport: DESKTOP, ...options });
  const faults: string[] = [];
  page.setDefaultTimeout(90_000);
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
  return Object.assign(page, { faults });
}

/** Fills in the sign-in form that the page shows. */
export async function signIn(page: Page, { email, password }: { email: string; password: string }): Promise<void> {
  await page.fill('[name=email]', email);
  await page.fill('[name=password]', password);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.waitForURL(({ pathname }) => pathname !== '/sign-in');
}
