// Checks each message from the panel's page before the host acts on it.
// This uses zod/mini, of which the bundler keeps only what is called. The whole of zod would delay the extension's start.
import * as z from 'zod/mini';
import { EDGE_KINDS } from '../graph/model';
import { MAX_DEPTH } from '../analysis/impact/options';
import type { PanelWalk, ToHost } from './protocol';

/** An absolute path, or one with a `..` segment. */
const LEAVES_ROOT = /^([\\/]|[a-z]:[\\/])|(^|[\\/])\.\.([\\/]|$)/i;

/** A file of another folder of the workspace has such a start. */
const LEVELS_UP = /^(\.\.\/)+/;

const positive = z.int().check(z.gte(1));
const strings = z.array(z.string());

// Every object is strict, because the host spreads these objects into its requests.
const place = z.strictObject({
  file: z.string().check(z.refine((path) => path !== '' && !LEAVES_ROOT.test(path.replace(LEVELS_UP, '')))),
  line: positive,
  column: z.optional(positive),
});

const walk = z.strictObject({
  depth: z.optional(positive.check(z.lte(MAX_DEPTH))),
  direction: z.optional(z.enum(['both', 'dependents', 'dependencies'])),
  maxNodes: z.optional(positive),
  floor: z.optional(z.number().check(z.gte(0), z.lte(1))),
  possible: z.optional(z.boolean()),
  tests: z.optional(z.boolean()),
  edgeKinds: z.optional(z.array(z.enum(EDGE_KINDS))),
} satisfies Record<keyof PanelWalk, unknown>);

const pack = z.strictObject({
  budget: z.optional(positive),
  pinned: z.optional(strings),
  excluded: z.optional(strings),
});

/** The compiler holds these to the protocol: each kind of message must be here, with a schema for each of its fields. */
const FIELDS: {
  [Message in ToHost as Message['kind']]: { [Key in Exclude<keyof Message, 'kind'>]: z.ZodMiniType<Message[Key]> };
} = {
  ready: {},
  setWalk: { walk },
  setPack: { pack },
  refocus: { targets: strings.check(z.minLength(1)) },
  back: {},
  forward: {},
  open: { place, keepFocus: z.boolean() },
  lines: { requestId: z.int().check(z.gte(0)), places: z.array(place) },
  explain: {},
  followUp: { question: z.string() },
  remedy: {},
  cancel: {},
  copyPrompt: {},
  copy: { what: z.enum(['mermaid', 'answer']), text: z.string() },
  saveImage: { format: z.enum(['svg', 'png']), data: z.string() },
  confirmPossible: {},
  openLink: { url: z.string().check(z.regex(/^https?:\/\//i)) },
};

const toHost = z.union(
  Object.entries(FIELDS).map(([kind, fields]) => z.strictObject({ kind: z.literal(kind), ...fields })),
);

/**
 * True only for a well-formed message whose paths stay inside the workspace and whose links are web addresses.
 * @param isInOtherFolder Whether a path that leaves the root leads into another folder of the workspace.
 */
export function isToHost(message: unknown, isInOtherFolder?: (file: string) => boolean): message is ToHost {
  if (!toHost.safeParse(message).success) return false;
  const checked = message as ToHost;
  const places = checked.kind === 'open' ? [checked.place] : checked.kind === 'lines' ? checked.places : [];
  return places.every(({ file }) => !LEVELS_UP.test(file) || isInOtherFolder?.(file));
}
