// The rows that templates and programs give to the channel `template` (frameworks/templates/rows.ts).
import { Flag, type Expression } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { HOLE } from '../../../frameworks/keys';
import { goTemplates } from '../../../frameworks/models/go/templates';
import { projectFolderOf } from '../../../frameworks/projects';
import { hasKnownPart, templateRow } from '../../../frameworks/templates/rows';
import type { Row } from '../../../graph/rows';
import { nodeOf } from '../../../linker/edges/edge-list';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { BUILT_IN, looksLikeTemplate, namesOfFile, Operator, withoutDots } from '../names';
import { operationsIn } from './operations';

const projectOf = ({ file, project }: Inference): string => projectFolderOf(file.path, goTemplates, project);

export function rowsOfTemplate(inference: Inference): Row[] {
  const { file } = inference;
  const project = projectOf(inference);
  const defined = operationsIn(file, Operator.defines).map(({ name }) => name);
  const offer = { kind: 'template' as const, names: [...namesOfFile(file.path), ...defined], project };
  return [
    templateRow(file, 'serves', { from: file.symbols[0]!, at: 0 }, offer, file.path),
    // Another file may replace what this one defines.
    ...operationsIn(file, Operator.includes).map(({ site, name }) =>
      templateRow(file, 'requests', site, {
        kind: 'template',
        names: [name],
        project,
        isRequired: !defined.includes(name),
      }),
    ),
    ...operationsIn(file, Operator.calls).map(({ site, name }) => {
      const isBuiltIn = BUILT_IN.has(name) || undefined;
      return templateRow(file, 'requests', site, {
        kind: 'tag',
        names: [name],
        project,
        isBuiltIn,
        isRequired: !isBuiltIn,
      });
    }),
  ];
}

export function rowsOfProgram(inference: Inference): Row[] {
  return [...rowsOfStrings(inference), ...rowsOfFunctionMaps(inference)];
}

/** The code that has a template's name, or a pattern for its path, loads or executes that template. */
function rowsOfStrings(inference: Inference): Row[] {
  const { file } = inference;
  return file.mentions.flatMap((string) => {
    const mayName = looksLikeTemplate(string.text) || /^[^/].*\/\*$/.test(string.text);
    const name = mayName ? withoutDots(string.text).replace(/\*+/g, HOLE) : HOLE;
    if (!hasKnownPart(name)) return [];
    return templateRow(file, 'requests', string, {
      kind: 'template',
      names: [name],
      project: projectOf(inference),
      isGuess: true,
    });
  });
}

/** Each entry of a `FuncMap`. A function that is written on the spot is a part of the symbol around it. */
function rowsOfFunctionMaps(inference: Inference): Row[] {
  const { file, names } = inference;
  const targetOf = (value: Expression): string | undefined =>
    declarationsOf(names.resolve(value, Flag.Value).matches).map(nodeOf)[0]?.id;
  return file.references.flatMap((site) => {
    const { expression: call } = site;
    if (call.kind !== 'call' || call.callee.kind !== 'member' || !/^(?:FuncMap|Funcs)$/.test(call.callee.name))
      return [];
    const [map] = call.args;
    // The literal of `Funcs(template.FuncMap{…})` has a reference of its own.
    const isOwn = map?.kind === 'record' && (call.callee.name === 'FuncMap' || !isNamedType(map));
    return (isOwn ? map.entries : []).map(({ key, value }) => {
      const offer = {
        kind: 'tag' as const,
        names: [isPlainString(key) ? key.text : HOLE],
        project: projectOf(inference),
      };
      return templateRow(file, 'serves', site, offer, targetOf(value) ?? site.from.id);
    });
  });
}

const isNamedType = ({ inferredAs }: Expression & { kind: 'record' }): boolean =>
  inferredAs.kind === 'typed' && inferredAs.type.kind === 'applied';
