import { toXmlCharacters } from '../../src/view/formats/markup';
import { widthOf } from './text';

interface Heading {
  title: string;
  summary: string;
}

const SVG = 'http://www.w3.org/2000/svg';
const HEADING_HEIGHT = 40;
const INHERITED = [
  ...['fill', 'fill-opacity', 'stroke', 'stroke-opacity', 'stroke-width', 'stroke-dasharray', 'stroke-linecap'],
  ...['font-family', 'font-size', 'font-weight', 'letter-spacing', 'text-anchor'],
];
const OWN = { opacity: '1', 'text-decoration-line': 'none' };
const PAGE_ONLY = /^(class|style|role|id|tabindex|aria-.*|data-.*)$/;
/** Browsers refuse a larger canvas. */
const LONGEST_SIDE = 16_000;

/** The picture as it stands, under a heading, with the theme's colours written out. */
export function pictureAsSvg(heading: Heading): { text: string; width: number; height: number } {
  const source = document.querySelector<SVGSVGElement>('#graph')!;
  const copy = standalone(source, undefined) as SVGSVGElement;
  const box = source.viewBox.baseVal;
  const [x, y, height] = [box.x, box.y - HEADING_HEIGHT, box.height + HEADING_HEIGHT];
  const width = Math.ceil(
    Math.max(box.width, ...[heading.title, heading.summary].map((text) => widthOf(text, 'origin') + 56)),
  );
  const { color, backgroundColor } = getComputedStyle(document.body);

  const add = (name: string, attributes: Record<string, string | number>, text = ''): void => {
    const element = document.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    element.textContent = text;
    copy.prepend(element);
  };
  add('text', { x: x + 28, y: y + 44, fill: color, 'font-size': 12 }, heading.summary);
  add('text', { x: x + 28, y: y + 26, fill: color, 'font-size': 13, 'font-weight': 600 }, heading.title);
  add('rect', { x, y, width, height, fill: backgroundColor });
  copy.setAttribute('viewBox', `${x} ${y} ${width} ${height}`);
  copy.setAttribute('width', String(width));
  copy.setAttribute('height', String(height));
  return { text: toXmlCharacters(new XMLSerializer().serializeToString(copy)), width, height };
}

/** In base64, at twice the size where a canvas allows it. */
export async function pictureAsPng(heading: Heading): Promise<string> {
  const { text, width, height } = pictureAsSvg(heading);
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
