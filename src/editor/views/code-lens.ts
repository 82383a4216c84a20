import * as vscode from 'vscode';
import {
  capitalized,
  filesReached,
  MAY_BE_USED_UNSEEN,
  shortTier,
  tierName,
  usagePhrase,
  usageSentence,
} from '../../analysis/wording';
import { logFailure } from '../failures';
import { Owner, signalOf } from '../lifetime';
import { onSettingChange, setting } from '../settings';
import { positionOf } from '../workspace/places';
import type { Roots } from '../workspace/roots';
import { SOURCE_DOCUMENTS, type SymbolArgument } from '../workspace/symbols';

const LEAST_TIER = { all: 1, tier2: 2, tier3: 3 };

/** A line above each wide-reaching declaration. */
export class RadiusLenses extends Owner implements vscode.CodeLensProvider {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeCodeLenses = this.changed.event;

  constructor(private readonly roots: Roots) {
    super();
    this.own(vscode.languages.registerCodeLensProvider(SOURCE_DOCUMENTS, this));
    this.own(roots.onDidChange(() => this.changed.fire()));
    this.own(onSettingChange(['codeLens'], () => this.changed.fire()));
  }

  async provideCodeLenses({ uri }: vscode.TextDocument, token: vscode.CancellationToken): Promise<vscode.CodeLens[]> {
    const which = setting('codeLens', uri);
    const located = this.roots.locate(uri);
    if (which === 'off' || !located) return [];
    const { root, file } = located;
    const symbols = await root.askQuietly('outline', { file }, signalOf(token)).catch(logFailure);
    return (symbols ?? [])
      .filter(({ tier, radius, entries, open }) => (radius > 0 || entries > 0 || open) && tier >= LEAST_TIER[which])
      .map((symbol) => {
        const argument: SymbolArgument = { root: root.key, target: symbol.id };
        const position = positionOf(symbol);
        const { label, radius: files, open } = symbol;
        const name = tierName(symbol);
        const meaning = open
          ? MAY_BE_USED_UNSEEN
          : `A change to ${label} ${name ? `is ${name}` : 'reaches an entry point'}.`;
        return new vscode.CodeLens(new vscode.Range(position, position), {
          title: `${capitalized(shortTier(symbol))} · ${usagePhrase(symbol)} · reaches ${filesReached({ files, open })}`,
          tooltip: `${meaning} ${usageSentence(symbol)} Show its blast radius.`,
          command: 'blastRadius.show',
          arguments: [argument],
        });
      });
  }
}
