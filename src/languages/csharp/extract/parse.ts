import type { Parse } from '../../language';
import type { SyntaxTree } from '../../../syntax/node';
import { parseWithRepairs } from '../../../syntax/repairs';
import { maskExtensionBlocks, NON_CODE, REPAIRS } from './repairs';

const DIRECTIVE = /^[ \t]*#[ \t]*(if|elif|else|endif)\b(.*)/;
/** The symbols of a debug build for the newest .NET, and those that by convention say what it can do. */
const SET_SYMBOL =
  /^(true|DEBUG|TRACE|NET|NETCOREAPP|NET(COREAPP)?\d+_\d+_OR_GREATER|(FEATURE|HAVE|HAS|SUPPORTS?)_\w+)$/;
const FRAMEWORK_SYMBOL = /\b(NET(\b|\d|STANDARD|COREAPP|FRAMEWORK)|PORTABLE|(FEATURE|HAVE|HAS|SUPPORTS?)_)/;
const VERBATIM_TEMPLATE = /(\$@"|@\$")([^"]*(?:""[^"]*)*)"/g;
const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

/** The grammar takes `#if` only around whole declarations and statements. */
export async function parse(_path: string, saved: string, parseWith: Parse): Promise<SyntaxTree> {
  let { text, tree } = await parseWithRepairs(maskExtensionBlocks(saved), NON_CODE, REPAIRS, (masked) =>
    parseWith('c-sharp', masked),
  );
  // The grammar takes a doubled quote at the end of such a string for the start of a raw one.
  const unquoted = tree.errors.length
    ? text.replace(VERBATIM_TEMPLATE, (_, start: string, inside: string) => `${start}${inside.replaceAll('"', ' ')}"`)
    : text;
  if (unquoted !== text) {
    const retried = await parseWith('c-sharp', unquoted);
    if (retried.errors.length < tree.errors.length) [text, tree] = [unquoted, retried];
  }
  if (!tree.errors.length || !/#[ \t]*if/.test(text)) return tree;
  const joined = await parseWith('c-sharp', text.replace(new RegExp(DIRECTIVE, 'gm'), blank));
  if (!joined.errors.length) return joined;
  for (const keepsLone of [true, false]) {
    const { masked, firstDropped } = oneBranchEach(text, keepsLone);
    const plain = await parseWith('c-sharp', masked);
    // The branches that were left out are unread code, so the file still counts as partly parsed.
    if (!plain.errors.length) return { ...plain, errors: firstDropped === undefined ? [] : [firstDropped] };
  }
  return tree;
}

/** Whether the usual build takes the branch with this condition. */
export function holds(condition: string): boolean {
  let text = condition.replace(/\/\/.*/, '').replace(/\w+/g, (symbol) => (SET_SYMBOL.test(symbol) ? '1' : '0'));
  text = text.replace(/\s/g, '');
  // In order of precedence, what gives 0 and then what gives 1.
  const steps = [/!1|0==1|1==0|0!=0|1!=1|\(0\)/, /!0|0==0|1==1|0!=1|1!=0|\(1\)/, /0&&[01]|1&&0/, /1&&1/];
  for (let before = ''; before !== text;) {
    before = text;
    const next = steps.findIndex((each) => each.test(text));
    if (next >= 0) text = text.replace(steps[next]!, String(next % 2));
    else text = text.replace(/\([01](\|\|[01])+\)/, (options) => (options.includes('1') ? '1' : '0'));
  }
  return text.includes('1');
}

/** Whether the offset is in a branch that asks about the framework, and that the newest does not take. */
export function isForOldFrameworks(text: string, offset: number): boolean {
  const open: Branch[] = [];
  for (const { 1: keyword, 2: condition, index } of text.includes('#endif')
    ? text.matchAll(new RegExp(DIRECTIVE, 'gm'))
    : []) {
    if (index > offset) break;
    step(open, keyword!, condition!, holds(condition!));
  }
  return open.some(({ isActive, conditions }) => !isActive && FRAMEWORK_SYMBOL.test(conditions));
}

interface Branch {
  isActive: boolean;
  /** This branch of its `#if` is taken, or an earlier one. */
  wasTaken: boolean;
  /** The conditions of this branch and of the earlier branches of its `#if`. */
  conditions: string;
}

/** Updates the stack of open branches for one directive. */
function step(open: Branch[], keyword: string, condition: string, isTrue: boolean): void {
  const earlier = keyword === 'if' ? undefined : open.pop();
  if (keyword === 'endif') return;
  const isActive = !earlier?.wasTaken && (keyword === 'else' || isTrue);
  open.push({
    isActive,
    wasTaken: earlier?.wasTaken === true || isActive,
    conditions: `${earlier?.conditions ?? ''} ${condition}`,
  });
}

/** Masks all but one branch of each `#if`. With `keepsLone`, an `#if` without an alternative is always kept. */
function oneBranchEach(text: string, keepsLone: boolean): { masked: string; firstDropped: number | undefined } {
  const lone = keepsLone ? loneBranches(text) : new Set<number>();
  const open: Branch[] = [];
  let firstDropped: number | undefined;
  const masked = text.replace(/^.+/gm, (line, offset: number) => {
    const [, keyword, condition = ''] = DIRECTIVE.exec(line) ?? [];
    if (!keyword && open.every(({ isActive }) => isActive)) return line;
    if (!keyword) firstDropped ??= /\w/.test(line) ? offset : undefined;
    else step(open, keyword, condition, lone.has(offset) || holds(condition));
    return blank(line);
  });
  return { masked, firstDropped };
}

/** The offsets of each `#if` that has no `#elif` or `#else`. */
function loneBranches(text: string): Set<number> {
  const [lone, open] = [new Set<number>(), [] as number[]];
  for (const { 1: keyword, index } of text.matchAll(new RegExp(DIRECTIVE, 'gm'))) {
    if (keyword === 'if') {
      open.push(index);
      lone.add(index);
    } else if (keyword === 'endif') open.pop();
    else lone.delete(open.at(-1) ?? -1);
  }
  return lone;
}
