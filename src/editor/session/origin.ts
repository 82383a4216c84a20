// Keeps a question on its origin while that is half typed, renamed, moved or deleted. The engine finds out which it is.
import { isDeepStrictEqual } from 'node:util';
import type { Whereabouts } from '../../analysis/changes/following';
import type { SymbolId } from '../../graph/model';
import { labelOfId } from '../../view/labels';
import type { OriginNote } from '../../view/protocol';
import { titleOf, type Inquiry, type Subject } from './subject';

/** What was known of a question's origin at one revision of its root. */
export interface Followed {
  revision: number;
  whereabouts: Whereabouts;
  /** The latest rename. A name that is typed letter by letter counts as one, from the name that it had at first. */
  rename?: { from: SymbolId; to: SymbolId };
}

function targetsOf(subject: Subject): string[] {
  switch (subject.kind) {
    case 'targets':
      return subject.targets;
    case 'path':
      return [subject.from, subject.to];
    case 'flow':
      return [subject.source, subject.sink ?? []].flat().filter((end) => !end.startsWith('io:'));
    default:
      return [];
  }
}

/** Whether a question names code in a folder that has been closed. */
export function isOfClosedFolder({ root, subject }: Inquiry): boolean {
  return !targetsOf(subject).every((target) => root.holds(target));
}

function withTargets(subject: Subject, replace: (target: string) => string): Subject {
  switch (subject.kind) {
    case 'targets':
      return { ...subject, targets: subject.targets.map(replace) };
    case 'path':
      return { ...subject, from: replace(subject.from), to: replace(subject.to) };
    case 'flow':
      return { ...subject, source: replace(subject.source), sink: subject.sink && replace(subject.sink) };
    default:
      return subject;
  }
}

/** Asks the engine only if the source has changed since `last`, so a step of the slider costs nothing here. */
export async function followOrigin(
  { root, subject }: Inquiry,
  last: Followed | undefined,
  signal: AbortSignal,
): Promise<Followed | undefined> {
  const { revision } = root;
  const targets = targetsOf(subject);
  if (targets.length === 0 || last?.revision === revision) return last;
  const whereabouts = await root.ask('whereabouts', { targets, last: last?.whereabouts }, signal);
  const [step] = whereabouts.renamed;
  if (!step) return { revision, whereabouts, rename: last?.rename };
  const from = last?.rename?.to === step.from ? last.rename.from : step.from;
  return { revision, whereabouts, rename: from === step.to ? undefined : { from, to: step.to } };
}

/** The question about the origin as it is now. It is the same object if nothing changes. */
export function updated(inquiry: Inquiry, { whereabouts }: Followed): Inquiry {
  const { renamed, deleted, formerNames, sightings } = whereabouts;
  const successors = sightings.map(({ id }) => id).filter((id) => !deleted.some((each) => each.id === id));
  const lost = [...formerNames, ...deleted];
  const gone = lost.length > 0 ? { sightings: lost, successors } : undefined;
  if (renamed.length === 0) return isDeepStrictEqual(gone, inquiry.gone) ? inquiry : { ...inquiry, gone };

  const subject = withTargets(inquiry.subject, (old) => renamed.find(({ target }) => target === old)?.to ?? old);
  // The members of a class or a file get new ids with it, and stay pinned or excluded.
  const newId = (id: SymbolId): SymbolId => {
    const outer = renamed.find(({ from }) => id === from || id.startsWith(`${from}.`) || id.startsWith(`${from}#`));
    return outer ? outer.to + id.slice(outer.from.length) : id;
  };
  const { budget, pinned, excluded } = inquiry.pack;
  const pack = { budget, pinned: pinned.map(newId), excluded: excluded.map(newId) };
  return { ...inquiry, subject, title: titleOf(subject, inquiry.root), pack, gone };
}

/** Whoever asks for a symbol by its new name knows of the rename, which then matters only while the old name is used. */
export function withoutOldRename(followed: Followed): Followed {
  return followed.whereabouts.formerNames.length > 0 ? followed : { ...followed, rename: undefined };
}

export function noteOn({ whereabouts, rename }: Followed): OriginNote | undefined {
  const { waitingAt, deleted, formerNames, isStillUsed } = whereabouts;
  if (waitingAt) {
    return { state: 'waiting', text: `Waiting for ${labelOfId(waitingAt.file)} to parse at line ${waitingAt.line}.` };
  }
  if (deleted.length > 0) {
    const names = [...formerNames, ...deleted].map(({ id }) => labelOfId(id));
    const [verb, pronoun] = names.length > 1 ? ['were', 'them'] : ['was', 'it'];
    const uses = isStillUsed ? `This is what still uses ${pronoun}.` : `No remaining use of ${pronoun} was found.`;
    return { state: 'deleted', text: `${names.join(', ')} ${verb} deleted. ${uses}` };
  }
  if (!rename) return undefined;
  const [from, to] = [labelOfId(formerNames[0]?.id ?? rename.from), labelOfId(rename.to)];
  const file = whereabouts.sightings.find(({ id }) => id === rename.to)?.file ?? rename.to;
  const event = from === to ? `${from} was moved to ${file}` : `${from} was renamed to ${to}`;
  const rest = isStillUsed ? `, but code still uses the old ${from === to ? 'place' : 'name'}.` : '.';
  return { state: 'renamed', text: event + rest };
}
