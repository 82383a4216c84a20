// What a search notes on its way for the checks that run last (`widen` in run.ts).

import type { Hazard } from '../../../facts/flow/language';
import type { GraphNode } from '../../../graph/graph';
import type { Gap } from '../../../graph/model';
import type { JoinedEntry } from '../../../graph/rows';
import type { Library } from '../program/library';
import type { Path } from './paths';
import type { State } from './state';

/** Where outside code got the value. */
export interface Escape {
  state: State;
  gap: Gap;
}

export interface RoundTrip extends Escape {
  routes: readonly JoinedEntry[];
}

export class LooseEnds {
  /** The outside functions that were given the value, by name. */
  readonly outsideCalls = new Map<string, State>();
  /** The last names of the calls and stores that the value took part in. The workspace may have replaced any of them. */
  readonly usedNames = new Map<string, State>();
  /** By the outside package that has the value. The key is empty if the package is not known. */
  readonly escapes = new Map<string, Escape>();
  /**
   * The value was left in an argument of a function whose callers are not known. The key is its path in the argument.
   */
  readonly leftInArguments = new Map<Path, Escape>();
  /** The methods that return the value as the text of their object. */
  readonly conversions = new Map<GraphNode, Escape>();
  /** The ways in which the value is in sight of a language's templates, by that language and the path. */
  readonly inTemplates = new Map<string, { state: State; language: string; path: Path }>();
  /** By the place from which the value goes to the network, the routes to which it may come back. */
  readonly roundTrips = new Map<string, RoundTrip>();
  /** The functions that hand the value on. */
  readonly returners = new Map<GraphNode, { state: State; path: Path }>();
  readonly visitedFiles = new Set<string>();
  /** For each language that the value has been in, the first state in which each hazard could get it. */
  readonly hazards = new Map<Library, Map<Hazard, State>>();
  /** The entries of the maps above that guesses have been made from. */
  readonly widened = new Set<object>();
}
