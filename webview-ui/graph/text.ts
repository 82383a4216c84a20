import { fileNameOf } from '../../src/common/strings';
import { folderName, shortPath, tellingFolder } from '../../src/view/labels';

/** Must match graph.css. */
const FONTS = { label: '12px', strong: '500 12px', count: '600 12px', origin: '600 13px', small: '11px' };

export type TextStyle = keyof typeof FONTS;

const widths = new Map<string, number>();
let context: CanvasRenderingContext2D | undefined;
let family: string | undefined;
let current: TextStyle | undefined;

export function widthOf(text: string, style: TextStyle): number {
  const key = style + text;
  let width = widths.get(key);
  if (width === undefined) {
    context ??= document.createElement('canvas').getContext('2d')!;
    family ??= getComputedStyle(document.body).fontFamily;
    if (style !== current) context.font = `${FONTS[(current = style)]} ${family}`;
    widths.set(key, (width = context.measureText(text).width));
  }
  return width;
}

/** The text, or as much of it as fits. The middle is cut, since names that start alike differ at their ends. */
export function clip(text: string, room: number, style: TextStyle, shareOfEnd = 0.4): string {
  if (widthOf(text, style) <= room) return text;
  const characters = Array.from(text);
  const shortened = (length: number): string => {
    const end = Math.floor(length * shareOfEnd);
    return [...characters.slice(0, length - end), '…', ...characters.slice(characters.length - end)].join('');
  };
  let length = Math.floor((characters.length * room) / widthOf(text, style));
  while (length > 0 && widthOf(shortened(length), style) > room) length--;
  return shortened(Math.max(length, 0));
}

/** A name clipped to less than this width is unreadable, so it is left out. */
const LEAST_WIDTH = 48;

/** As many trailing segments of a path as fit. If only generic ones such as `src` would, the distinctive segment instead. */
export function clipPath(path: string, room: number, style: TextStyle): string {
  const parts = path.split('/');
  while (parts.length && widthOf(parts.join('/'), style) > room) parts.shift();
  const shown = parts.join('/');
  const telling = tellingFolder(shortPath(path) === fileNameOf(path) ? path : folderName(path));
  const name = fileNameOf(telling);
  if (shown.length >= name.length + path.length - telling.length) return shown;
  return room < LEAST_WIDTH && widthOf(name, style) > room ? '' : clip(name, room, style, 0);
}

/** Clips `Owner.member` or `parent/folder/`. The part before `split` is shortened or dropped first. */
export function clipLabel(
  label: string,
  split: number,
  room: number,
  style: TextStyle,
  shareOfEnd?: number,
): [owner: string, name: string] {
  const [owner, name] = [label.slice(0, split), label.slice(split)];
  const left = room - widthOf(name, style);
  const ownerStyle = style === 'origin' ? style : 'label';
  if (widthOf(owner, ownerStyle) <= left) return [owner, name];
  return left < LEAST_WIDTH ? ['', clip(name, room, style, shareOfEnd)] : [clip(owner, left, ownerStyle, 0), name];
}
