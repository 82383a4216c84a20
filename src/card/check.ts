// Holds a change to its card, without a model. docs/card.md lists the rules.
//
// The card's own form is checked first: its fields, and a reason for each exclusion. If the change edits code, the card is
// then compared with the change: signatures, sites, broken uses, the contract, new dependencies, and the scope of each edit.
import type { Edit } from '../analysis/changes/compare/edits';
import type { AnalysedChange } from '../analysis/changes/review';
import { isDefined } from '../common/collections';
import { compareText } from '../common/order';
import { NEXT_STEPS } from '../common/next-steps';
import { labelOf } from '../analysis/symbols/symbols';
import { maskCopy } from '../secrets/mask';
import { isBlank, normalized, placeOf, valueOf, withoutCode } from './cells';
import { changesObservable, emptyFieldsOf, ownerFilesOf, suggestionsFor } from './contract';
import { addedDependencies, INDIRECT_MARKS } from './dependencies';
import { FIELDS, NO_SYMBOL } from './layout';
import { holderOf, listingOf, type ListedSymbol, type Listing } from './listing';
import type { CardCheck, CardFile, CardRule, Finding } from './model';
import { readCard, rowsOf, type Card } from './read';
import { Area, editedFiles, Scope, type EditedFile } from './scope';
import { isSameSignature, signatureIn, signatureOf } from './signatures';
import { holderLabel, isLive } from './sites';

const REFRESH = NEXT_STEPS.refreshCard.commandLine;
const REFRESH_OR_EDIT = 'Mend the code, or the card.';
const COMMITTED = NEXT_STEPS.checkAgainstBase.commandLine;

export function checkCard({ file, text }: CardFile, change: AnalysedChange): CardCheck {
  const edited = editedFiles(change.comparison, file);
  const needsCard = edited.size > 0;
  const others = change.comparison.files.filter(({ path }) => path !== file);
  // A card left over from an earlier change does not apply to a change that needs no card.
  const isLeftOver = !needsCard && others.length > 0 && others.length === change.comparison.files.length;
  if (isLeftOver) return { findings: [], needsCard, suggestions: [] };
  if (text === undefined) {
    const message = `There is no ${file}, and this change edits code. ${NEXT_STEPS.makeCard.commandLine}`;
    const first = [...edited.values()].find((each) => each.file.status !== 'removed');
    const place = first ? { file: first.file.path, line: first.edits[0]!.line } : { file, line: 1 };
    return { findings: needsCard ? [{ rule: 'missing-card', ...place, message }] : [], needsCard, suggestions: [] };
  }

  const card = readCard(file, text);
  const checker = new Checker(card, change, edited);
  checker.checkForm();
  // Before the first edit, a new card is checked against the empty change. With a clean work tree, the card describes
  // a change that is already committed, so only its list of sites can be checked.
  if (needsCard || (!others.length && change.comparison.files.length)) checker.checkAgainstChange();
  else if (!others.length) checker.checkSites(listingOf(card, change));
  const inOrder = (a: Finding, b: Finding): number =>
    Number(b.file === file) - Number(a.file === file) || compareText(a.file, b.file) || a.line - b.line;
  return { findings: checker.findings.sort(inOrder), needsCard, suggestions: suggestionsFor(card) };
}

class Checker {
  readonly findings: Finding[] = [];

  constructor(
    private readonly card: Card,
    private readonly change: AnalysedChange,
    private readonly edited: Map<string, EditedFile>,
  ) {}

  checkForm(): void {
    const { card } = this;
    const empty = emptyFieldsOf(card);
    for (const name of empty) {
      const field = card.fields.get(name);
      this.report(
        'empty-field',
        field?.line ?? 1,
        field ? `"${FIELDS[name]}" is empty.` : `The card has no line "${FIELDS[name]}: …".`,
      );
    }
    const [intent, dependency] = [card.fields.get('intent'), card.fields.get('dependency')];
    if (intent && hasSeveralSentences(intent.value)) {
      this.report(
        'long-intent',
        intent.line,
        `"${FIELDS.intent}" is more than one sentence. If one will not do, split the work.`,
      );
    }
    if (dependency && !empty.includes('dependency') && this.allowsDependency() === undefined) {
      this.report('invalid-field', dependency.line, `"${FIELDS.dependency}" must start with yes or no.`);
    }
    for (const row of rowsOf(card, 'excluded')) {
      if (!isBlank(row.get('reason'))) continue;
      this.report('unexplained-exclusion', row.line, `\`${valueOf(row.get('site'))}\` is excluded without a reason.`);
    }
  }

  checkAgainstChange(): void {
    const listing = listingOf(this.card, this.change);
    for (const symbol of listing.symbols) this.checkSignatures(symbol);
    this.checkSites(listing);
    // Listing or excluding a site allows an edit there. It does not excuse a use that can no longer work.
    for (const { file, line, reason } of this.change.broken) {
      this.report('broken-use', line, `The change breaks this use: ${reason}.`, file);
    }
    this.checkContract();
    const scope = new Scope(this.card, listing, this.change);
    for (const edited of this.edited.values()) this.checkScope(this.checkDependencies(edited), scope);
  }

  private checkSignatures({ row, id, before, after }: ListedSymbol): void {
    const { comparison } = this.change;
    if (comparison.after.paths().includes(id) || comparison.before.paths().includes(id)) return;
    if (!row) {
      const place = after?.symbol ?? { file: this.card.file, line: this.card.headings.get('symbols')! };
      const message = `\`${id}\` ${after ? 'has another signature' : 'is gone'}, and the card does not say so. ${REFRESH}`;
      return this.report('signature-mismatch', place.line, message, place.file);
    }
    if (!before && !after)
      return this.report(
        'signature-mismatch',
        row.line,
        `There is no symbol \`${id}\`, before the change or after it.`,
      );
    for (const [side, node] of [['before', before] as const, ['after', after] as const]) {
      const { file, name } = (node ?? before ?? after)!.symbol;
      const written = maskCopy(file, signatureIn(row.get(side), name));
      const actual = node && signatureOf(comparison[side], node);
      if (node ? isSameSignature(written, actual!, node.symbol.name) : normalized(written) === NO_SYMBOL[side])
        continue;
      const truth = node ? `it is \`${actual}\`` : 'it does not exist';
      const claim = written ? `\`${written}\`` : 'nothing';
      this.report(
        'signature-mismatch',
        row.line,
        `For \`${id}\` ${side} the change the card has ${claim}, but ${truth}. ${side === 'before' ? COMMITTED : REFRESH_OR_EDIT}`,
      );
    }
  }

  checkSites({ listed, unlisted }: Listing): void {
    for (const site of unlisted.filter(isLive)) {
      const where = site.holder ? ` in \`${holderLabel(site)}\`` : '';
      const what = `${site.isUnconfirmed ? 'possible ' : ''}${site.class}`;
      this.report('unlisted-site', site.line, `This ${what}${where} is not on the card. ${REFRESH}`, site.file);
    }
    for (const { row, section, file, line, lineNow, isNoise, isMarkedRemoved } of listed) {
      if (lineNow || isNoise || isMarkedRemoved || section === 'excluded') continue;
      this.report('stale-site', row.line, `The site \`${file}:${line}\` no longer exists. ${REFRESH}`);
    }
  }

  private checkContract(): void {
    for (const row of rowsOf(this.card, 'contract').filter(changesObservable)) {
      const { file, line } = placeOf(row.get('site'))!;
      const claim = `The observable at \`${file}:${line}\` changes, but`;
      const area = new Area(this.change.comparison, file);
      area.addSite(holderOf(row, this.change), line);
      if (!this.edited.get(file)?.edits.some((edit) => area.touches(edit))) {
        this.report('untouched-caller', row.line, `${claim} the diff does not touch that caller.`);
      }
      const owners = ownerFilesOf(row);
      if (!owners.length) this.report('untouched-test', row.line, `${claim} it has no owner test.`);
      else if (!owners.some((owner) => this.edited.has(owner))) {
        this.report(
          'untouched-test',
          row.line,
          `${claim} the diff does not touch its owner test \`${owners.join('`, `')}\`.`,
        );
      }
    }
  }

  /** Returns the file without the edits that add dependencies. The card's field governs those, and its scope the rest. */
  private checkDependencies(edited: EditedFile): EditedFile {
    const { path, before, after } = edited.file;
    const added = addedDependencies(path, before, after);
    if (!added && !this.allowsDependency()) {
      const message =
        'This manifest cannot be parsed, before the change or after it, so it may add a dependency. The card allows none.';
      this.report('new-dependency', 1, message, path);
    }
    if (!added?.length) return edited;
    const lines = after!.split('\n');
    // A POM has the two parts of `group:artifact` on separate lines.
    const lineWith = (name: string, edit: Edit): number | undefined =>
      edit.added.find(({ line }) => lines[line - 1]!.includes(name.split(':').at(-1)!))?.line;
    for (const name of this.allowsDependency() ? [] : added) {
      const line = edited.edits.map((edit) => lineWith(name, edit)).find(isDefined) ?? 1;
      this.report('new-dependency', line, `This adds the dependency \`${name}\`, and the card allows none.`, path);
    }
    const words = [...added, ...INDIRECT_MARKS];
    return { ...edited, edits: edited.edits.filter((edit) => !words.some((word) => lineWith(word, edit))) };
  }

  private checkScope(edited: EditedFile, scope: Scope): void {
    const { path, status } = edited.file;
    const { changes, parsed } = this.change.comparison;
    const hasCodeChanges =
      !parsed.has(path) || changes.some(({ before, after }) => (after ?? before)!.symbol.file === path);
    const places = scope.outside(edited);
    const outside = "outside the card's symbols, sites and tests";
    if (status !== 'modified' && places.length) {
      return this.report(
        'out-of-scope-edit',
        1,
        `This file is ${status}, and it is ${outside}. Undo that, or add it to the card.`,
        path,
      );
    }
    for (const { line, node } of places) {
      const what = `This ${hasCodeChanges ? 'edit' : 'change of formatting'}${node ? ` in \`${labelOf(node)}\`` : ''}`;
      this.report('out-of-scope-edit', line, `${what} is ${outside}. Undo it, or add it to the card.`, path);
    }
  }

  private allowsDependency(): boolean | undefined {
    const value = normalized(this.card.fields.get('dependency')?.value ?? '');
    return /^(yes|y|true|allowed)\b/.test(value)
      ? true
      : /^(no|n|none|false|not allowed)\b/.test(value)
        ? false
        : undefined;
  }

  private report(rule: CardRule, line: number, message: string, file = this.card.file): void {
    this.findings.push({ rule, file, line, message });
  }
}

function hasSeveralSentences(markdown: string): boolean {
  const text = withoutCode(markdown)
    .replace(/\b(e\.g|i\.e|vs|cf|approx|incl|resp|etc)\.|\.{3}/gi, '')
    .trim();
  return /[.!?]["')\]*_]*\s+\S|[。！？]\s*\S|\n\s*\n|\n[-*+] .*\n[-*+] /.test(text);
}
