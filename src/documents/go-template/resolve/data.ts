// The type of the data that a template is executed with.
//
// A template does not say who executes it, so each file that names a template provides a key for that name (../names.ts).
// In a program, the frameworks' rules tell which calls execute the template. In a template, `template` and `block` do.
//
// The type is certain only if all those places are read. A name that is passed to a function of the workspace, as in
// `render(w, "cart.tmpl", page)`, makes the other arguments possible data, and so does a call whose name is computed.
// Those files are read whole, so an edit to any of them links the template again.
import { remember } from '../../../common/collections';
import type { Expression, FileFacts } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { HOLE } from '../../../frameworks/keys';
import { namedBy } from '../../../frameworks/declarations';
import { rendersIn } from '../../../frameworks/matcher';
import { fitsHoles } from '../../../frameworks/templates/rows';
import { languageOf } from '../../../languages/registry';
import { nodeOf } from '../../../linker/edges/edge-list';
import type { Inference } from '../../../linker/inference/inference';
import { union, UNKNOWN, type Type } from '../../../linker/inference/types';
import type { Project } from '../../../linker/tracking/project';
import { readRenderer } from '../../renderers';
import { namesOfFile, Operator, operatorOf, Provided, withoutDots } from '../names';
import { operationsIn } from './operations';

interface Data {
  type: Type;
  /** Where the data is a map that is written out: the type of each entry. */
  entries: ReadonlyMap<string, Type>;
}

interface Execution extends Data {
  names: string[];
}

/** A template that more files name is a layout, whose data has no one type. */
const MAX_SOURCES = 24;
const ANY_DATA: Data = { type: UNKNOWN, entries: new Map() };

const knownData = new WeakMap<Inference, Map<string, Data>>();

/** @param operands Those of the operator `data`. */
export function dataOf([module, defined]: readonly Expression[], inference: Inference): Data {
  if (module?.kind !== 'module' || defined?.kind !== 'text') return ANY_DATA;
  const { path } = module.file;
  const memory = remember(knownData, inference, () => new Map<string, Data>());
  return inference.once(memory, `${path} ${defined.text}`, ANY_DATA, ANY_DATA, () => {
    const { project, values } = inference;
    const names = defined.text ? [defined.text] : namesOfFile(path);
    const sources = new Set([Provided.name(names[0]!), Provided.any].flatMap((key) => project.providerPaths(key)));
    if (sources.size > MAX_SOURCES) return ANY_DATA;
    const all = [...sources].sort().flatMap((source): Data[] => {
      const file = project.wholeFacts(source)!;
      if (languageOf(source))
        return executionsIn(file, project).filter((each) =>
          each.names.some((asked) => names.some((own) => fitsHoles(own, asked))),
        );
      return operationsIn(file, Operator.includes).flatMap(({ name, data }) => {
        if (!names.includes(name) || !data) return [];
        const isWhole = data.kind === 'special' && data.operator === operatorOf(Operator.data);
        return isWhole ? dataOf(data.operands, inference) : { ...ANY_DATA, type: values.of(data) };
      });
    });
    if (!all.length) return ANY_DATA;
    const entries = new Map<string, Type>();
    for (const [key, type] of all.flatMap((each) => [...each.entries]))
      entries.set(key, union([entries.get(key) ?? type, type]));
    return { type: union(all.map(({ type }) => type)), entries };
  });
}

function executionsIn(program: FileFacts, project: Project): Execution[] {
  return readRenderer(program, 'executions of templates', project, (inference) => {
    const renders = rendersIn(inference);
    const read = renders.flatMap(({ names, contexts = [] }) =>
      contexts.map((data): Execution => {
        const isCertain = !names.some((name) => name.includes(HOLE));
        return { names: names.map(withoutDots), ...(isCertain ? typesOf(data, inference) : ANY_DATA) };
      }),
    );
    const passed = program.references.flatMap(({ expression: call, at }): Execution[] => {
      if (call.kind !== 'call' || renders.some(({ site }) => site.at === at)) return [];
      const names = call.args.filter(isPlainString).map(({ text }) => withoutDots(text));
      const callee = names.length ? namedBy(call.callee, inference) : undefined;
      if (!callee || !nodeOf(callee) || callee.kind !== 'function') return [];
      const { type, entries } = typesOf(call.args.at(-1)!, inference);
      return [{ names, entries, type: union([type, UNKNOWN]) }];
    });
    return [...read, ...passed];
  });
}

function typesOf(data: Expression, inference: Inference): Data {
  const { values } = inference;
  const variable = data.kind === 'name' ? namedBy(data, inference) : undefined;
  const record = variable && !variable.symbol ? (variable.initializer ?? variable.value) : data;
  // The fields of a struct are known by its type, but one of the type `any` only by what it is given.
  const entries = (record?.kind === 'record' ? record.entries : []).flatMap(({ key, value }) =>
    key.kind === 'text' || isPlainString(key) ? [[key.text, values.of(value)] as const] : [],
  );
  return { type: values.of(data), entries: new Map(entries) };
}
