// A question as the page stores it, so that the panel comes back with it after a restart.
import type { Question, SavedState } from '../../view/protocol';
import { isToHost } from '../../view/validate';
import type { Inquiry, Subject } from '../session/subject';
import type { Roots } from '../workspace/roots';

/** Raise this when `Subject` changes its shape. Panels with an older version then close instead of being restored. */
const VERSION = 1;

interface Restore {
  version: number;
  root: string;
  subject: Subject;
}

export function toQuestion(inquiry: Inquiry): Question {
  const { id, root, subject, title, walk, pack } = inquiry;
  const restore: Restore = { version: VERSION, root: root.key, subject };
  return { key: id, title, walk, pack, restore };
}

export function fromSavedState(state: SavedState | undefined, roots: Roots): Inquiry | undefined {
  if (!state?.question) return undefined;
  const { key, title, walk, pack } = state.question;
  const restore = state.question.restore as Restore | undefined;
  if (restore?.version !== VERSION) return undefined;
  const root = roots.get(restore.root);
  const isValid = isToHost({ kind: 'setWalk', walk }) && isToHost({ kind: 'setPack', pack });
  return root && isValid ? { id: key, root, subject: restore.subject, title, walk, pack } : undefined;
}
