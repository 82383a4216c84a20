// The analysis words its findings with what it reads, such as the address of an import. This masks those sentences in an
// answer as it leaves the engine. Source lines and signatures are masked where they are taken from their file.
import { remember } from '../common/collections';
import { maskMessage } from './mask';

/** The fields that hold a sentence, in any answer. */
const SENTENCES = new Set(['reason', 'summary', 'how', 'message']);
/** The long lists of an answer hold ids and positions alone. */
const WITHOUT_SENTENCES = new Set(['edges', 'nodes', 'pathTree', 'crossEdges', 'sites', 'seeds', 'testFiles']);

/** The answer is not altered, since parts of it are cached. What holds nothing to mask is shared with the result. */
export function maskAnswer<T>(answer: T): T {
  const masked = new Map<string, string>();
  const visit = (value: unknown, key: string): unknown => {
    if (typeof value === 'string')
      return SENTENCES.has(key) ? remember(masked, value, () => maskMessage(value)) : value;
    if (typeof value !== 'object' || !value || ArrayBuffer.isView(value) || WITHOUT_SENTENCES.has(key)) return value;
    let copy: object | undefined;
    for (const [field, inner] of Object.entries(value)) {
      const shown = visit(inner, field);
      if (shown !== inner)
        Object.assign((copy ??= Array.isArray(value) ? [...value] : { ...value }), { [field]: shown });
    }
    return copy ?? value;
  };
  return visit(answer, '') as T;
}

/** A shorter root, such as `/`, could also be a part of a credential. */
const MIN_ROOT_LENGTH = 16;

/**
 * The same error, so that its class and its fields still tell what failed. The root's own path stays readable: the user
 * chose it, and a temporary folder's name can look like a key.
 */
export function maskError(error: unknown, root: string): unknown {
  if (!(error instanceof Error)) return error;
  const parts = root.length < MIN_ROOT_LENGTH ? [error.message] : error.message.split(root);
  const message = parts.map(maskMessage).join(root);
  return message === error.message ? error : Object.assign(error, { message });
}
