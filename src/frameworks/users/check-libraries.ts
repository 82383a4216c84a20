// Checks users' libraries against the schema. A bad rule is left out and the others hold.
import * as z from 'zod/mini';
import { allLibraries } from '../registry';
import { checkRuleSets, MAX_RULES, parsedRule, patternFaults, type Checked, type Fault } from './check';
import { CompiledLibrary } from '../libraries/compiled';
import { librarySchema, type Library, type LibraryRule } from '../libraries/schema';

const headSchema = z.extend(librarySchema, { rules: z.array(z.unknown()).check(z.maxLength(MAX_RULES)) });
type Head = z.infer<typeof headSchema>;
/** The names of a library's shapes, with those that are always there. */
type Shapes = ReadonlySet<string>;

/** Each kind of rule, by its trigger, which is its first field. */
const RULE_SCHEMAS = new Map<string, z.ZodMiniType<LibraryRule>>(
  librarySchema.shape.rules.def.element.def.options.map((option) => [Object.keys(option.shape)[0]!, option]),
);

export function checkLibraries(written: unknown): Checked<Library> {
  return checkRuleSets(written, 'library', headSchema, allLibraries(), (head, keepRules) => {
    const known = shapesOf(head);
    const unusable = headFaults(head, known);
    if (unusable.length) return unusable;
    return { ...head, rules: keepRules((rule) => checkRule(rule, known)) };
  });
}

function shapesOf({ name, shapes }: Head): Shapes {
  return new Set(new CompiledLibrary({ name, shapes, rules: [] }).shapes.keys());
}

function headFaults(head: Head, known: Shapes): Fault[] {
  const { types = {}, shapes = {}, knownBases = {} } = head;
  const ofTypes = Object.entries(types).flatMap(([name, { inherits, shape, called, methods = {} }]): Fault[] => [
    ...(inherits === undefined || Object.hasOwn(types, inherits)
      ? []
      : [{ path: ['types', name, 'inherits'], message: 'there is no such type' }]),
    ...shapeFaults({ shape }, ['types', name], known),
    ...shapeFaults(called?.names?.reads, ['types', name, 'called', 'names', 'reads'], known),
    ...Object.entries(methods).flatMap(([method, { names }]) =>
      shapeFaults(names?.reads, ['types', name, 'methods', method, 'names', 'reads'], known),
    ),
  ]);
  const ofShapes = Object.entries(shapes).flatMap(([name, { keys, fields, values }]) => [
    ...shapeFaults(keys, ['shapes', name, 'keys'], known),
    ...shapeFaults({ fields, values }, ['shapes', name], known),
  ]);
  const ofBases = Object.keys(knownBases).flatMap((bases) => patternFaults(bases, ['knownBases', bases]));
  return [...patternFaults({ ...head, rules: [] }, []), ...ofBases, ...ofTypes, ...ofShapes];
}

/** @param fields Each text among their values is the name of a shape. */
function shapeFaults(fields: Record<string, unknown> = {}, path: Fault['path'], known: Shapes): Fault[] {
  return Object.entries(fields)
    .filter(([, name]) => typeof name === 'string' && !known.has(name))
    .map(([field]) => ({ path: [...path, field], message: `the shape must be one of ${[...known].join(', ')}` }));
}

function checkRule(written: unknown, known: Shapes): LibraryRule | Fault[] {
  const rule = parsedRule(RULE_SCHEMAS, written);
  if (Array.isArray(rule)) return rule;
  if (Object.keys(rule).length === 1) return [{ path: [], message: 'it has no effect, such as gives or names' }];
  // Such a rule is found by the last name of its pattern.
  const [trigger, pattern] = Object.entries(rule).find(([key]) => RULE_SCHEMAS.has(key))!;
  if (trigger !== 'subclass' && /\*[^.]*$/.test(pattern as string))
    return [{ path: [trigger], message: 'the last name cannot have a *' }];
  const faults = [
    ...patternFaults(rule, []),
    ...('reads' in rule ? shapeFaults(rule.reads, ['reads'], known) : []),
    ...('names' in rule ? shapeFaults(rule.names?.reads, ['names', 'reads'], known) : []),
  ];
  return faults.length ? faults : rule;
}
