import type { Page } from '@playwright/test';

/** The HUD's buttons that are off the screen, under something else, or smaller than `minPixels`, and what covers its middle. */
export function layoutFaults(page: Page, minPixels = 0): Promise<string[]> {
  return page.evaluate((min) => {
    const faults: string[] = [];
    for (const button of Array.from(document.querySelectorAll('.hud button, .minimap'))) {
      const { left, top, right, bottom, width, height } = button.getBoundingClientRect();
      const name = button.ariaLabel ?? button.textContent;
      if (width === 0) continue;
      if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight)
        faults.push(`${name} is off the screen`);
      else if (!button.contains(document.elementFromPoint(left + width / 2, top + height / 2)))
        faults.push(`${name} is covered`);
      if (Math.min(width, height) < min && !button.closest('.lesson')) faults.push(`${name} is small`);
    }
    for (const part of Array.from(document.querySelectorAll('.hud :is(.panel, .lesson)'))) {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      const [x, y, room] = [innerWidth / 2, innerHeight / 2, innerHeight / 8];
      if (left < x + room && right > x - room && top < y + room && bottom > y - room)
        faults.push(`${part.className} covers the middle`);
    }
    return faults;
  }, minPixels);
}
