// The tools for coding assistants, as MCP, the editor's language-model tools and the chat participant all offer them.
// Every one only reads. This file is plain data, so that registering the tools loads nothing else.
import { IO_ENDS } from '../facts/flow/io';
import { MAX_DEPTH } from '../analysis/impact/options';
import type { Engine } from '../engine/api';

export const DEFAULT_TOOL_BUDGET = 2000;
export const DEFAULT_CONTEXT_BUDGET = 8000;
const MIN_TOOL_BUDGET = 500;
const MAX_TOOL_BUDGET = 20_000;

export interface InputSchema {
  type: 'object';
  properties: Record<string, object>;
  required?: string[];
  additionalProperties: false;
}

interface Description {
  title: string;
  /** For the model: what the tool answers, and when to call it. */
  description: string;
  inputSchema: InputSchema;
}

const TARGET = 'a name (Cart.total), a symbol id (src/cart.ts#Cart.total), file:line, a file or a folder';
const IO = IO_ENDS.map(({ name }) => name).join(', ');
const text = (description: string): object => ({ type: 'string', description });
const targets = (remark = ''): object => ({
  type: 'array',
  items: { type: 'string' },
  description: `Each is ${TARGET}.${remark}`,
});
const depth = { type: 'integer', minimum: 1, maximum: MAX_DEPTH, description: 'Hops to follow. Default 2.' };
const change = {
  staged: { type: 'boolean', description: 'Only the staged changes.' },
  base: text('The work tree against its merge base with this git ref, such as main.'),
  commit: text('This commit against its first parent.'),
};

function schema(properties: Record<string, object>, required?: string[], budget = DEFAULT_TOOL_BUDGET): InputSchema {
  const limits = { minimum: MIN_TOOL_BUDGET, maximum: MAX_TOOL_BUDGET };
  const description = `The most tokens in the answer. Default ${budget}.`;
  return {
    type: 'object',
    properties: { ...properties, budget: { type: 'integer', ...limits, description } },
    ...(required && { required }),
    additionalProperties: false,
  };
}

const DESCRIPTIONS = {
  blast_radius_impact: {
    title: 'Blast Radius of a Symbol',
    description:
      'Call this before you change, rename or remove a function, class, field or file. Lists every place that uses it, ' +
      'with the line of code: calls through aliases, re-exports and base types, and overrides, but no mere namesakes. ' +
      'Also gives how many files a change can reach, the farther dependents, the test files, and the gaps where the ' +
      'list may be incomplete. "At least" means that code it cannot see, such as a framework, may use the target too.',
    inputSchema: schema(
      {
        targets: targets(),
        direction: {
          type: 'string',
          enum: ['dependents', 'dependencies', 'both'],
          description: 'What uses the targets (the default), what they use, or both.',
        },
        depth,
        possible: { type: 'boolean', description: 'Also follow uses that only match by name.' },
      },
      ['targets'],
    ),
  },
  blast_radius_diff: {
    title: 'Blast Radius of a Change',
    description:
      'Call this after you edit code, or to review a branch or commit. Lists the symbols that changed, the uses that ' +
      'the change broke (a removed name, arguments that no longer fit), the callers to check, the tests to run and the ' +
      'gaps. With no input: all uncommitted changes, untracked files included. Needs a git repository.',
    inputSchema: schema({ ...change, depth }),
  },
  blast_radius_tests: {
    title: 'Tests to Run',
    description:
      'Lists the test files that can execute the targets or, with no targets, the uncommitted changes. ' +
      'Where it cannot see what runs the code, it widens the list and says why. Call it to choose which tests to run. ' +
      'It runs none.',
    inputSchema: schema({
      targets: targets(' Leave out for a change.'),
      ...change,
      cases: { type: 'boolean', description: 'List the test cases in those files too.' },
      safe: { type: 'boolean', description: 'Every test file whose imports reach the code: more files, fewer misses.' },
    }),
  },
  blast_radius_context: {
    title: 'Source of a Blast Radius',
    description:
      'Gives the source that it takes to understand or review a change, with line numbers: the targets in full (or the ' +
      'diff of the uncommitted changes), the lines around each use, the tests, and the signatures of what lies farther ' +
      'off. Call it instead of reading each calling file.',
    inputSchema: schema(
      { targets: targets(' Leave out for a change.'), ...change, depth },
      undefined,
      DEFAULT_CONTEXT_BUDGET,
    ),
  },
  blast_radius_path: {
    title: 'Dependency Path',
    description:
      'Says whether one symbol, file or folder depends on another, and by which chain of calls and uses: FOUND with a ' +
      'shortest chain, NO_PATH, or UNKNOWN with the gaps that may hide one. UNKNOWN does not mean no.',
    inputSchema: schema({ from: text(`The dependent: ${TARGET}.`), to: text('What it may depend on, likewise.') }, [
      'from',
      'to',
    ]),
  },
  blast_radius_flow: {
    title: 'Data Flow',
    description:
      'Says whether data can get from a source to a sink, such as from a request or a secret to a query or a log: ' +
      'FOUND with each step, NO_FLOW, or UNKNOWN with the gaps where the value was lost. UNKNOWN is not NO_FLOW. ' +
      'With no sink, lists all that the value reaches.',
    inputSchema: schema(
      {
        source: text(`A function (what it receives and returns), a variable, a field, io:env:NAME, or one of ${IO}.`),
        sink: text('A function (its parameters), a variable, a field, or one of those io: names.'),
      },
      ['source'],
    ),
  },
  blast_radius_rank: {
    title: 'Rank by Blast Radius',
    description:
      'Orders symbols by how many files a change to each can reach. With no targets: the riskiest functions of the ' +
      'workspace. A file or folder stands for its functions. Call it to find hot spots or to order a refactoring.',
    inputSchema: schema({
      targets: targets(),
      ascending: { type: 'boolean', description: 'The smallest radius first.' },
      allKinds: { type: 'boolean', description: 'Rank classes and variables too.' },
      limit: { type: 'integer', minimum: 1, maximum: 500, description: 'How many to list. Default 20.' },
    }),
  },
  blast_radius_search: {
    title: 'Find Symbols',
    description:
      'Finds declarations by name or part of one, best match first, with the id that the other tools take, the line ' +
      'and the signature, and routes, pages and jobs by a part of their label. ' +
      'Call it when you do not know the exact name. It does not search the text of files.',
    inputSchema: schema(
      {
        query: text('A name or part of one (total, Cart.tot), or the path of a file, for all that it declares.'),
        limit: { type: 'integer', minimum: 1, maximum: 500, description: 'How many matches to list. Default 20.' },
      },
      ['query'],
    ),
  },
} satisfies Record<string, Description>;

export type ToolName = keyof typeof DESCRIPTIONS;

export interface Tool extends Description {
  name: ToolName;
  /** Markdown within the budget. Rejects with a `UserError`, meant for the model, if the input is at fault. */
  run(ask: Engine['ask'], input: unknown, signal?: AbortSignal, folder?: string): Promise<string>;
}

export const TOOLS: readonly Tool[] = (Object.keys(DESCRIPTIONS) as ToolName[]).map((name) => ({
  name,
  ...DESCRIPTIONS[name],
  run: (ask, input, signal, folder) => ask('tool', { name, input, ...(folder && { folder }) }, signal),
}));
