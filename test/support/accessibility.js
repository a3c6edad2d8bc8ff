import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

const NARROWEST = { width: 320, height: 640 };

async function violations(only) {
  // A colour that is still changing would be judged halfway.
  for (const animation of document.getAnimations()) animation.cancel();
  const { violations } = await window.axe.run({ ...(only && { runOnly: [only] }), resultTypes: ['violations'] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(
      ({ html, failureSummary }) =>
        `${id}: ${html.slice(0, 140)} ${failureSummary.replace(/\s+/g, ' ').slice(24, 260)}`,
    ),
  );
}

/** Controls that lie beyond the edge, or whose words do not fit. A table scrolls by itself. */
function cutOff() {
  return [...document.querySelectorAll('body, dialog, button, input, select, textarea, a')]
    .filter((each) => each.checkVisibility() && !each.closest('.data'))
    .filter(
      (each) =>
        each.getBoundingClientRect().right > innerWidth + 1 ||
        (each.matches('body, dialog, button') && each.scrollWidth > each.clientWidth + 1),
    )
    .map((each) => `cut off at ${innerWidth} px: ${each.outerHTML.replace(/<svg.*?<\/svg>/g, '').slice(0, 140)}`);
}

/** What axe-core finds on one of Gleaner's screens, light and dark, and what a narrow panel cuts off. */
export async function barriersOn(page, seen) {
  const found = [];
  const look = async (name, ...check) => {
    found.push(...(await page.evaluate(...check)));
    await seen(name);
  };
  for (const frame of page.frames().filter((each) => each.url().startsWith('chrome-extension:')))
    if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(AXE);
  for (const value of ['dark', 'light']) {
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    await look(value, violations, value === 'dark' ? 'color-contrast' : '');
  }
  if (page.url().includes('/sidepanel.html')) {
    await page.setViewport(NARROWEST);
    await look('narrow', cutOff);
    await page.setViewport(null);
  }
  return found;
}
