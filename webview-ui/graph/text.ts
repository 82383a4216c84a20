/** As in graph.css. */
const FONTS = { label: '12px', strong: '600 12px', origin: '600 13px', small: '11px' };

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

/** The text, or as much of it as fits with an ellipsis. */
export function clip(text: string, room: number, style: TextStyle, keep: 'start' | 'end' = 'start'): string {
  if (widthOf(text, style) <= room) return text;
  const characters = Array.from(text);
  const shortened = (length: number): string =>
    keep === 'start'
      ? `${characters.slice(0, length).join('')}…`
      : `…${characters.slice(characters.length - length).join('')}`;
  let length = Math.floor((characters.length * room) / widthOf(text, style));
  while (length > 0 && widthOf(shortened(length), style) > room) length--;
  return shortened(Math.max(length, 0));
}

/** Of `Owner.member`, the owner gives way first. */
export function clipLabel(label: string, name: string, room: number, style: TextStyle): [owner: string, name: string] {
  if (!label.endsWith(`.${name}`)) return ['', clip(label, room, style)];
  const owner = label.slice(0, -name.length);
  const left = room - widthOf(name, style);
  if (widthOf(owner, style) <= left) return [owner, name];
  return left < 36 ? ['', clip(name, room, style)] : [clip(owner, left, style), name];
}
