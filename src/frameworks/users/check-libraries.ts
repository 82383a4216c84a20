// Checks users' libraries against the schema. A bad rule is left out and the others hold.
import * as z from 'zod/mini';
import { checkRuleSets, LANGUAGE_MANIFESTS, MAX_RULES, parsed, patternFaults, type Checked, type Fault } from './check';
import { CompiledLibrary } from '../libraries/compiled';
import { LIBRARIES } from '../libraries/registry';
import { librarySchema, type Library, type LibraryRule } from '../libraries/schema';

/** A hook is code, which only a built-in library has. */
export const userLibrarySchema = z.partial(z.omit(librarySchema, { hook: true }), { manifests: true });
export type UserLibrary = z.infer<typeof userLibrarySchema>;

const headSchema = z.extend(userLibrarySchema, { rules: z.array(z.unknown()).check(z.maxLength(MAX_RULES)) });
type Head = z.infer<typeof headSchema>;
/** The names of a library's shapes, with those that are always there. */
type Shapes = ReadonlySet<string>;

/** Each kind of rule, by its trigger, which is its first field. */
const RULE_SCHEMAS = new Map<string, z.ZodMiniType<LibraryRule>>(
  librarySchema.shape.rules.def.element.def.options.map((option) => [Object.keys(option.shape)[0]!, option]),
);

export function checkLibraries(written: unknown): Checked<Library> {
  return checkRuleSets(written, 'library', headSchema, LIBRARIES, (head, keepRules) => {
    const known = shapesOf(head);
    const unusable = headFaults(head, known);
    if (unusable.length) return unusable;
    const rules = keepRules((rule) => checkRule(rule, known));
    return { ...head, manifests: head.manifests ?? LANGUAGE_MANIFESTS, rules };
  });
}

function shapesOf({ name, shapes }: Head): Shapes {
  return new Set(new CompiledLibrary({ name, shapes, manifests: [], rules: [] }).shapes.keys());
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
  const [trigger, ...others] = Object.keys(written ?? {}).filter((key) => RULE_SCHEMAS.has(key));
  if (!trigger || others.length)
    return [{ path: [], message: `a rule needs exactly one of ${[...RULE_SCHEMAS.keys()].join(', ')}` }];
  const rule = parsed(RULE_SCHEMAS.get(trigger)!, written);
  if (Array.isArray(rule)) return rule;
  if (Object.keys(rule).length === 1) return [{ path: [], message: 'it has no effect, such as gives or names' }];
  // Such a rule is found by the last name of its pattern.
  if (trigger !== 'subclass' && /\*[^.]*$/.test((rule as Record<string, unknown>)[trigger] as string))
    return [{ path: [trigger], message: 'the last name cannot have a *' }];
  const faults = [
    ...patternFaults(rule, []),
    ...('reads' in rule ? shapeFaults(rule.reads, ['reads'], known) : []),
    ...('names' in rule ? shapeFaults(rule.names?.reads, ['names', 'reads'], known) : []),
  ];
  return faults.length ? faults : rule;
}
