import * as vscode from 'vscode';
import { IO_ENDS } from '../../facts/flow/io';
import { labelOfId } from '../../view/labels';
import type { App } from '../app';
import { withProgress } from '../workspace/progress';
import type { Root } from '../workspace/root';
import { present } from './graph';
import { inSteps, pickSymbol, type Choice, type Steps } from './symbol-picker';
import { pickStart } from './targets';

const title = 'Trace Data Flow';

/** The outside world, with the names that the team's settings add to it. */
async function outsideChoices(root: Root, end: 'sources' | 'sinks'): Promise<Choice[]> {
  const { flow } = await withProgress(root, (signal) => root.ask('settings', {}, signal));
  const added = Object.keys(flow[end])
    .filter((name) => !IO_ENDS.some((each) => each.name === name))
    .map((name) => ({ name, description: 'from .blast-radius.json' }));
  return [...IO_ENDS, ...added].map(({ name, description }) => outside(root, name, description));
}

function outside(root: Root, name: string, description: string): Choice {
  return { root, target: name, label: name, description, iconPath: new vscode.ThemeIcon('globe') };
}

async function pickEnd(
  root: Root,
  end: 'sources' | 'sinks',
  placeholder: string,
  first: Choice[],
  steps: Steps,
): Promise<Choice> {
  return pickSymbol(root, {
    title,
    placeholder,
    steps,
    suggestions: [...first, ...(await outsideChoices(root, end))],
    literal: (text) => (/^io:env:\S+$/.test(text) ? outside(root, text, 'this environment variable') : undefined),
  });
}

export async function traceFlow(app: App, ...args: unknown[]): Promise<void> {
  const { roots } = app;
  const whole = roots.require();
  const { root, source, sink } = await inSteps(async (steps) => {
    const { root, target: source } = await pickStart(roots, args, (underCursor) =>
      pickEnd(whole, 'sources', 'Where does the value come from?', underCursor, steps),
    );
    const anywhere: Choice = { root, target: '', label: 'Anywhere', description: 'list all that the value reaches' };
    const { target: sink } = await pickEnd(
      root,
      'sinks',
      `Can data from ${labelOfId(source)} get to…`,
      [anywhere],
      steps,
    );
    return { root, source, sink };
  });
  await present(app, root, { kind: 'flow', source, ...(sink !== '' && { sink }) });
}
