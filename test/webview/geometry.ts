import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';

export interface Rect {
  name: string;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Boxes on the screen, as the browser laid them out. */
export function rects(page: Page, selector: string): Promise<Rect[]> {
  return page.locator(selector).evaluateAll((elements) =>
    elements.map((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return {
        name: element.closest('[data-key]')?.getAttribute('data-key') ?? element.textContent!,
        left,
        top,
        right,
        bottom,
      };
    }),
  );
}

export function assertApart(boxes: Rect[]) {
  const sorted = boxes.toSorted((a, b) => a.top - b.top);
  sorted.forEach((a, index) => {
    for (let i = index + 1; i < sorted.length && sorted[i].top < a.bottom - 0.01; i++) {
      const b = sorted[i];
      assert.ok(a.right <= b.left + 0.01 || b.right <= a.left + 0.01, `${a.name} overlaps ${b.name}`);
    }
  });
}

export function assertInside(inner: Rect, outer: Rect) {
  const holds =
    inner.left >= outer.left - 1 &&
    inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 &&
    inner.bottom <= outer.bottom + 1;
  assert.ok(holds, `${inner.name} sticks out: ${JSON.stringify([inner, { ...outer, name: '' }])}`);
}

export function scaleOf(page: Page): Promise<number> {
  return page.locator('.world').evaluate((world) => new DOMMatrix(getComputedStyle(world).transform).a);
}
