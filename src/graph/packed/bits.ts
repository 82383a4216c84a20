// Symbol bits and edge bits: everything that a walk needs to know about a symbol or an edge, packed in one integer.
import {
  EDGE_KINDS,
  SYMBOL_KINDS,
  SymbolFlag,
  type CodeSymbol,
  type Confidence,
  type EdgeKind,
  type FileEdge,
  type SymbolKind,
} from '../model';
import type { JoinedEdge } from '../rows';

/** A symbol's bits are the `SymbolFlag`s under this mask, then `TEST_CODE`, then one bit for its kind. */
export const FLAG_MASK = 0x1fff;
export const TEST_CODE = 1 << 13;
const FIRST_KIND_BIT = 14;

export function kindBits(...kinds: SymbolKind[]): number {
  return kinds.reduce((bits, kind) => bits | (1 << (FIRST_KIND_BIT + SYMBOL_KINDS.indexOf(kind))), 0);
}

const BIT_OF_KIND = new Map(SYMBOL_KINDS.map((kind) => [kind, kindBits(kind)]));

export function symbolBitsOf({ kind, flags }: CodeSymbol, isInTestFile: boolean): number {
  const isTestCode = isInTestFile || kind === 'test' || flags & SymbolFlag.InTest;
  return (flags & FLAG_MASK) | (isTestCode ? TEST_CODE : 0) | BIT_OF_KIND.get(kind)!;
}

export function symbolKindOf(symbolBits: number): SymbolKind {
  return SYMBOL_KINDS[31 - Math.clz32(symbolBits) - FIRST_KIND_BIT]!;
}

/** An edge's bits are one integer that holds its kind, confidence and flags. Bits 0-3 are the position in `EDGE_KINDS`. */
export const CALLS = EDGE_KINDS.indexOf('calls');
export const REFERENCES = EDGE_KINDS.indexOf('references');
export const IMPORTS = EDGE_KINDS.indexOf('imports');
export const EXTENDS = EDGE_KINDS.indexOf('extends');
export const OVERRIDES = EDGE_KINDS.indexOf('overrides');
export const KIND_MASK = 15;
/** Bits 4-5 are the confidence. OR-ing two gives the weaker, which is also the larger number. */
export const EXACT = 0;
const LIKELY = 1 << 4;
export const POSSIBLE = 3 << 4;
export const CONFIDENCE_MASK = POSSIBLE;
/** As in `JoinedEdge`. */
export const INDIRECT = 1 << 6;
/** The flags of a `FileEdge`. */
export const TYPE_QUERY = 1 << 7;
export const BEHIND_TYPE = 1 << 8;
export const STATIC = 1 << 9;
export const INHERITED = 1 << 10;
export const HANDED = 1 << 11;
export const IN_CALLBACK = 1 << 12;
/** A join made the edge, so it is in no packed file. */
export const JOINED = 1 << 13;

export function edgeBitsOf(edge: FileEdge): number {
  const { kind, confidence, isStatic, isHanded, isInCallback, isTypeQuery, isBehindType, inherited } = edge;
  const confidenceBits = confidence === 'exact' ? EXACT : LIKELY;
  return (
    EDGE_KINDS.indexOf(kind) |
    confidenceBits |
    (isTypeQuery ? TYPE_QUERY : 0) |
    (isBehindType ? BEHIND_TYPE : 0) |
    (isStatic ? STATIC : 0) |
    (inherited ? INHERITED : 0) |
    (isHanded ? HANDED : 0) |
    (isInCallback ? IN_CALLBACK : 0)
  );
}

export function joinedEdgeBits({ kind, confidence, isIndirect, isStatic }: JoinedEdge): number {
  // A route names the very member that serves it, so a request is not dispatched to overrides.
  const flags = (isIndirect ? INDIRECT : 0) | (isStatic || kind === 'triggers' ? STATIC : 0) | JOINED;
  return EDGE_KINDS.indexOf(kind) | (confidence === 'exact' ? EXACT : LIKELY) | flags;
}

export function edgeKindOf(bits: number): EdgeKind {
  return EDGE_KINDS[bits & KIND_MASK]!;
}

export function confidenceOf(bits: number): Confidence {
  const confidenceBits = bits & CONFIDENCE_MASK;
  return confidenceBits === EXACT ? 'exact' : confidenceBits === LIKELY ? 'likely' : 'possible';
}
