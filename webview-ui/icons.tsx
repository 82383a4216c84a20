// Codicons as paths, not as a font, so that a saved picture keeps them.
import arrowLeft from '@vscode/codicons/src/icons/arrow-left.svg';
import arrowRight from '@vscode/codicons/src/icons/arrow-right.svg';
import beaker from '@vscode/codicons/src/icons/beaker.svg';
import browser from '@vscode/codicons/src/icons/browser.svg';
import chevronDown from '@vscode/codicons/src/icons/chevron-down.svg';
import chevronRight from '@vscode/codicons/src/icons/chevron-right.svg';
import circleSlash from '@vscode/codicons/src/icons/circle-slash.svg';
import close from '@vscode/codicons/src/icons/close.svg';
import collapseAll from '@vscode/codicons/src/icons/collapse-all.svg';
import copy from '@vscode/codicons/src/icons/copy.svg';
import debugStop from '@vscode/codicons/src/icons/debug-stop.svg';
import diffAdded from '@vscode/codicons/src/icons/diff-added.svg';
import diffModified from '@vscode/codicons/src/icons/diff-modified.svg';
import diffRemoved from '@vscode/codicons/src/icons/diff-removed.svg';
import diffRenamed from '@vscode/codicons/src/icons/diff-renamed.svg';
import error from '@vscode/codicons/src/icons/error.svg';
import expandAll from '@vscode/codicons/src/icons/expand-all.svg';
import share from '@vscode/codicons/src/icons/export.svg';
import file from '@vscode/codicons/src/icons/file.svg';
import filter from '@vscode/codicons/src/icons/filter.svg';
import folder from '@vscode/codicons/src/icons/folder.svg';
import globe from '@vscode/codicons/src/icons/globe.svg';
import pass from '@vscode/codicons/src/icons/pass.svg';
import pinned from '@vscode/codicons/src/icons/pinned.svg';
import screenFull from '@vscode/codicons/src/icons/screen-full.svg';
import search from '@vscode/codicons/src/icons/search.svg';
import send from '@vscode/codicons/src/icons/send.svg';
import sparkle from '@vscode/codicons/src/icons/sparkle.svg';
import symbolClass from '@vscode/codicons/src/icons/symbol-class.svg';
import symbolEnum from '@vscode/codicons/src/icons/symbol-enum.svg';
import symbolEvent from '@vscode/codicons/src/icons/symbol-event.svg';
import symbolField from '@vscode/codicons/src/icons/symbol-field.svg';
import symbolInterface from '@vscode/codicons/src/icons/symbol-interface.svg';
import symbolMethod from '@vscode/codicons/src/icons/symbol-method.svg';
import symbolNamespace from '@vscode/codicons/src/icons/symbol-namespace.svg';
import symbolParameter from '@vscode/codicons/src/icons/symbol-parameter.svg';
import symbolProperty from '@vscode/codicons/src/icons/symbol-property.svg';
import symbolVariable from '@vscode/codicons/src/icons/symbol-variable.svg';
import target from '@vscode/codicons/src/icons/target.svg';
import terminal from '@vscode/codicons/src/icons/terminal-powershell.svg';
import warning from '@vscode/codicons/src/icons/warning.svg';
import watch from '@vscode/codicons/src/icons/watch.svg';
import zoomIn from '@vscode/codicons/src/icons/zoom-in.svg';
import zoomOut from '@vscode/codicons/src/icons/zoom-out.svg';
import type { JSX } from 'preact';
import type { Change } from '../src/analysis/changes/model';
import type { SymbolKind } from '../src/graph/model';
import type { EntryKind } from '../src/graph/rows';
import type { Item } from '../src/view/picture';

const SOURCES = {
  arrowLeft,
  arrowRight,
  beaker,
  browser,
  chevronDown,
  chevronRight,
  circleSlash,
  close,
  collapseAll,
  copy,
  debugStop,
  diffAdded,
  diffModified,
  diffRemoved,
  diffRenamed,
  error,
  expandAll,
  share,
  file,
  filter,
  folder,
  globe,
  pass,
  pinned,
  screenFull,
  search,
  send,
  sparkle,
  symbolClass,
  symbolEnum,
  symbolEvent,
  symbolField,
  symbolInterface,
  symbolMethod,
  symbolNamespace,
  symbolParameter,
  symbolProperty,
  symbolVariable,
  target,
  terminal,
  warning,
  watch,
  zoomIn,
  zoomOut,
};

export type IconName = keyof typeof SOURCES;

export const KIND_ICONS: Record<SymbolKind, IconName> = {
  file: 'file',
  namespace: 'symbolNamespace',
  class: 'symbolClass',
  interface: 'symbolInterface',
  enum: 'symbolEnum',
  type: 'symbolParameter',
  function: 'symbolMethod',
  method: 'symbolMethod',
  constructor: 'symbolMethod',
  property: 'symbolProperty',
  field: 'symbolField',
  variable: 'symbolVariable',
  suite: 'beaker',
  test: 'beaker',
};

export const ENTRY_ICONS: Record<EntryKind, IconName> = {
  route: 'globe',
  page: 'browser',
  job: 'watch',
  command: 'terminal',
  event: 'symbolEvent',
};

export function iconOf({ symbol, entry }: Item): IconName {
  return entry ? ENTRY_ICONS[entry.point.kind] : symbol.isTest ? 'beaker' : KIND_ICONS[symbol.kind];
}

export const CHANGE_ICONS: Record<Change['change'], IconName> = {
  added: 'diffAdded',
  removed: 'diffRemoved',
  signature: 'diffModified',
  body: 'diffModified',
  moved: 'diffRenamed',
};

const outlines = new Map(
  Object.entries(SOURCES).map(([name, source]) => [
    name,
    {
      d: Array.from(source.matchAll(/ d="([^"]+)"/g), (match) => match[1]).join(''),
      'fill-rule': source.includes('evenodd') ? ('evenodd' as const) : undefined,
    },
  ]),
);

/** An icon inside the picture, 14 pixels square. */
export function Glyph({ name, x, y }: { name: IconName; x: number; y: number }): JSX.Element {
  return <path class={`glyph icon-${name}`} transform={`translate(${x},${y}) scale(.875)`} {...outlines.get(name)} />;
}

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path {...outlines.get(name)} />
    </svg>
  );
}
