// The JSON schema of .blast-radius.json. Its shape comes from the checks that the engine makes, and its descriptions from
// the doc comments of the types, so neither is written twice.
import path from 'node:path';
import ts from 'typescript';
import * as z from 'zod/mini';
import { DEFAULT_SETTINGS } from '../../src/common/settings';
import { librarySchema } from '../../src/frameworks/libraries/schema';
import { userFrameworkSchema } from '../../src/frameworks/users/check';
import { CHECKS } from '../../src/indexing/scan/settings-checks';

export const SCHEMA_FILE = 'schemas/blast-radius.schema.json';

const source = (file: string) => path.join(__dirname, '../../src', file);
const TYPES = {
  Settings: source('common/settings.ts'),
  Framework: source('frameworks/schema.ts'),
  Library: source('frameworks/libraries/schema.ts'),
};

function schemaOfChecks(checks, defaults) {
  if (checks.accepts) return { ...checks.schema, default: defaults };
  const properties = Object.keys(checks).map((key) => [key, schemaOfChecks(checks[key], defaults[key])]);
  return { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false };
}

function describe(schema, type: ts.Type, checker: ts.TypeChecker) {
  const options = type.isUnion() ? type.types : [type];
  for (const option of schema.anyOf ?? []) describe(option, type, checker);
  for (const option of options) {
    const element = option.getNumberIndexType();
    if (schema.items && element) describe(schema.items, element, checker);
    const entry = option.getStringIndexType();
    if (schema.additionalProperties && entry) describe(schema.additionalProperties, entry, checker);
  }
  for (const [name, property] of Object.entries<{ description?: string }>(schema.properties ?? {})) {
    const symbol = options.map((option) => option.getProperty(name)).find(Boolean);
    if (!symbol) continue;
    const comment = ts.displayPartsToString(symbol.getDocumentationComment(checker));
    // A comment may point to a file of the source, which means nothing to users.
    if (comment) property.description = comment.replace(/\s+/g, ' ').replace(/ \([./\w-]+\.ts\)/g, '');
    describe(property, checker.getTypeOfSymbol(symbol), checker);
  }
}

/** Every kind of rule has the same actions, which are written once. */
function mergedRule(kinds) {
  return {
    type: 'object',
    properties: Object.assign({}, ...kinds.map(({ properties }) => properties)),
    additionalProperties: false,
    oneOf: kinds.map(({ required }) => ({ required })),
  };
}

export function settingsSchema() {
  const program = ts.createProgram(Object.values(TYPES), {
    strict: true,
    types: [],
    lib: ['lib.es2022.d.ts'],
    module: ts.ModuleKind.Preserve,
  });
  const checker = program.getTypeChecker();
  const typeOf = (name: keyof typeof TYPES) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(TYPES[name])!)!;
    return checker.getDeclaredTypeOfSymbol(checker.tryGetMemberInModuleExports(name, module)!);
  };
  const { $schema, ...framework } = JSON.parse(
    JSON.stringify(z.toJSONSchema(userFrameworkSchema, { target: 'draft-7' })),
  );
  framework.properties.rules.items = mergedRule(framework.properties.rules.items.anyOf);
  describe(framework, typeOf('Framework'), checker);
  const library = JSON.parse(JSON.stringify(z.toJSONSchema(librarySchema, { target: 'draft-7' })));
  delete library.$schema;
  describe(library, typeOf('Library'), checker);
  const settings = schemaOfChecks(CHECKS, DEFAULT_SETTINGS);
  describe(settings, typeOf('Settings'), checker);
  settings.properties.$schema = { type: 'string' };
  settings.properties.frameworks = { description: 'Rules for your own frameworks.', type: 'array', items: framework };
  settings.properties.libraries = {
    description: 'Rules for the libraries that you use.',
    type: 'array',
    items: library,
  };
  return { $schema, title: 'Blast Radius settings', allowComments: true, allowTrailingCommas: true, ...settings };
}
