// Turns a drawing into an SVG or PNG file that needs no style sheet.
import { render, type JSX } from 'preact';
import { toXmlCharacters } from '../../src/view/formats/markup';

const SVG = 'http://www.w3.org/2000/svg';
const INHERITED = [
  ...['fill', 'fill-opacity', 'stroke', 'stroke-opacity', 'stroke-width', 'stroke-dasharray', 'stroke-linecap'],
  ...['font-family', 'font-size', 'font-weight', 'letter-spacing', 'text-anchor', 'paint-order'],
];
const OWN = { opacity: '1', 'text-decoration-line': 'none' };
const PAGE_ONLY = /^(class|style|role|id|tabindex|aria-.*|data-.*)$/;
/** Browsers refuse a larger canvas. */
const LONGEST_SIDE = 16_000;

/** The drawing is rendered out of sight for a moment, so that the theme's colours can be read from it and written out. */
export function asSvg(drawing: JSX.Element): { text: string; width: number; height: number } {
  const holder = document.body.appendChild(document.createElement('div'));
  try {
    render(drawing, holder);
    const source = holder.querySelector('svg')!;
    const { width, height } = source.viewBox.baseVal;
    const text = new XMLSerializer().serializeToString(standalone(source, undefined));
    return { text: toXmlCharacters(text), width, height };
  } finally {
    render(null, holder);
    holder.remove();
  }
}

/** In base64, at twice the size where a canvas allows it. */
export async function asPng(drawing: JSX.Element): Promise<string> {
  const { text, width, height } = asSvg(drawing);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const scale = Math.min(2, LONGEST_SIDE / Math.max(width, height));
  const canvas = Object.assign(document.createElement('canvas'), { width: width * scale, height: height * scale });
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL('image/png').split(',')[1]!;
}

/** A mixed colour computes to `color(srgb …)`, which few programs other than browsers can read. */
function withPlainColour(value: string): string {
  const channels = /^color\(srgb (\S+) (\S+) ([^\s)]+)/.exec(value)?.slice(1);
  return channels ? `rgb(${channels.map((channel) => Math.round(255 * Number(channel))).join(', ')})` : value;
}

/** A copy that needs no style sheet. */
function standalone(source: Element, parentStyle: CSSStyleDeclaration | undefined): Element {
  const copy = document.createElementNS(SVG, source.tagName);
  for (const { name, value } of source.attributes) if (!PAGE_ONLY.test(name)) copy.setAttribute(name, value);
  const style = getComputedStyle(source);
  for (const name of INHERITED) {
    const value = style.getPropertyValue(name);
    if (value !== parentStyle?.getPropertyValue(name)) copy.setAttribute(name, withPlainColour(value));
  }
  for (const [name, usual] of Object.entries(OWN)) {
    const value = style.getPropertyValue(name);
    if (value !== usual) copy.setAttribute(name.replace(/-line$/, ''), value);
  }
  for (const child of source.childNodes) {
    if (!(child instanceof Element)) copy.append(child.cloneNode());
    else if (!child.classList.contains('edge-target')) copy.append(standalone(child, style));
  }
  return copy;
}
