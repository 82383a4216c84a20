import * as vscode from 'vscode';
import type { Impact, SymbolSummary, WalkOptions } from '../../analysis/impact/model';
import { filesReached, MAY_BE_USED_UNSEEN, usageSentence } from '../../analysis/wording';
import { leadingGap } from '../../prompts/caveats';
import { namedTier, summaryOf } from '../../view/words';
import { logFailure, withoutIcons } from '../failures';
import { Debounced, Latest, Owner } from '../lifetime';
import { onSettingChange, setting } from '../settings';
import { describeProgress } from '../workspace/progress';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';
import { cursorOf, isSourceDocument, type SymbolArgument } from '../workspace/symbols';
import { plain } from './rows';

const CURSOR_PAUSE_MS = 250;
/**
 * Progress is shown only after this time. An update after an edit ends sooner, and would only make the item flicker.
 */
const QUIET_MS = 400;
/** A longer name would push other items off the bar. The tooltip has it whole. */
const LONGEST_NAME = 32;

interface Look {
  text: string;
  tooltip: string;
  command: vscode.Command;
}

interface Measured {
  /** Stays the same while the cursor stays in one symbol and nothing is edited. */
  key: string;
  look: Look;
}

/** One item: how far the indexing is, or else the radius of the symbol under the cursor. */
export class StatusBar extends Owner {
  private readonly item = this.own(vscode.window.createStatusBarItem('radius', vscode.StatusBarAlignment.Left));
  private readonly measuring = this.own(new Latest());
  private readonly remeasure = this.own(new Debounced(CURSOR_PAUSE_MS, () => void this.measure()));
  private readonly redraw = this.own(new Debounced(QUIET_MS, () => this.draw()));
  private indexingSince: number | undefined;
  private radius: Measured | undefined;

  constructor(private readonly roots: Roots) {
    super();
    this.item.name = 'Blast Radius';
    const moved = (): void => this.remeasure.schedule();
    this.own(vscode.window.onDidChangeActiveTextEditor(moved));
    this.own(
      vscode.window.onDidChangeTextEditorSelection((event) => isSourceDocument(event.textEditor.document) && moved()),
    );
    this.own(roots.onDidChange(moved));
    this.own(onSettingChange(['statusBar'], moved));
    this.own(roots.onDidProgress(() => this.draw()));
    moved();
  }

  private async measure(): Promise<void> {
    const signal = this.measuring.start();
    const radius = await this.radiusUnderCursor(signal).catch(logFailure);
    if (signal.aborted) return;
    this.radius = radius ?? undefined;
    this.draw();
  }

  private async radiusUnderCursor(signal: AbortSignal): Promise<Measured | undefined> {
    const cursor = cursorOf(this.roots);
    if (!cursor || !setting('statusBar', cursor.root.folder.uri)) return undefined;
    const { root, at } = cursor;
    const { revision } = root;
    const symbol = await root.askQuietly('symbolAt', at, signal);
    if (!symbol) return undefined;
    const key = JSON.stringify([root.key, revision, symbol.id]);
    if (key === this.radius?.key) return this.radius;
    // The walk is that of a new graph, so that the two count the same gaps.
    const { uri } = root.folder;
    const walk: WalkOptions = {
      depth: setting('depth', uri) ?? undefined,
      maxNodes: setting('maxNodes', uri) ?? undefined,
      direction: setting('direction', uri) === 'dependents' ? 'dependents' : 'both',
    };
    const impact = await root.askQuietly('impact', { targets: [symbol.id], ...walk }, signal);
    return { key, look: radiusLook(root, symbol, impact) };
  }

  private draw(): void {
    const look = this.indexLook() ?? this.radius?.look;
    if (!look) return this.item.hide();
    Object.assign(this.item, look);
    this.item.show();
  }

  private indexLook(): Look | undefined {
    const progress = this.roots.all.find((root) => root.progress)?.progress;
    this.indexingSince = progress && (this.indexingSince ?? Date.now());
    if (progress && this.indexingSince !== undefined) {
      if (Date.now() - this.indexingSince < QUIET_MS) return void this.redraw.schedule();
      return {
        text: `$(loading~spin) ${describeProgress(progress)}`,
        tooltip: 'Blast Radius is indexing. Click to stop.',
        command: { title: 'Stop Indexing', command: 'blastRadius.stopIndexing' },
      };
    }
    if (!this.roots.all.some((root) => root.isStopped)) return undefined;
    return {
      text: '$(debug-pause) Indexing stopped',
      tooltip: 'Blast Radius is not indexing. Click, or run any of its commands, to go on.',
      command: { title: 'Resume Indexing', command: 'blastRadius.resumeIndexing' },
    };
  }
}

/** `Cart.total`, or the name alone where that is too long. */
function shortName({ label, name }: SymbolSummary): string {
  const characters = [...(label.length <= LONGEST_NAME ? label : name)];
  return characters.length <= LONGEST_NAME ? characters.join('') : `${characters.slice(0, LONGEST_NAME - 1).join('')}…`;
}

function radiusLook(root: Root, symbol: SymbolSummary, impact: Impact): Look {
  const { tier, reach, tests, gaps } = summaryOf(impact);
  const { radius } = impact;
  const gap = leadingGap(impact);
  const tooltip = [
    `Blast radius of ${symbol.label}`,
    [namedTier(radius), reach, tests, gaps].join(' · '),
    usageSentence(radius),
    radius.open && MAY_BE_USED_UNSEEN,
    gap && `Check first: ${plain(gap.reason)} (${gap.file}${gap.line ? `:${gap.line}` : ''})`,
  ];
  const argument: SymbolArgument = { root: root.key, target: symbol.id };
  return {
    text: `$(target) ${withoutIcons(shortName(symbol))}: ${[tier, filesReached(radius), ...(impact.gaps.length ? [gaps] : [])].join(' · ')}`,
    tooltip: tooltip.filter(Boolean).join('\n'),
    command: { title: 'Show Blast Radius', command: 'blastRadius.show', arguments: [argument] },
  };
}
