// Links a .proto file, and finds what programs have to do with one.
//
// A program names no schema. It names generated code, which may not be in the workspace. So each step goes by the names
// that the generators give (./conventions.ts), and asks whether a schema declares the service or message behind a name:
// - ./servers.ts finds the methods that serve a service, and ./uses.ts its clients and the users of messages;
// - ./generated.ts leads generated code that is checked in to its schema.
import { sourceIn } from '../../../facts/generated';
import { ABSENT, found, matchOf, OUTSIDE } from '../../../linker/inference/resolution';
import { ContractRows } from '../../contracts/rows';
import type { DocumentRules } from '../../format';
import { ANY_SCHEMA } from '../names';
import { linkGenerated } from './generated';
import { Meanings } from './meanings';
import { Schemas } from './schemas';
import { Servers } from './servers';
import { findUses } from './uses';

export const rules: DocumentRules = {
  globalName(name, _space, file, { project }) {
    const schemas = new Schemas(project);
    const schema = schemas.of(file.path)!;
    const meant = name.startsWith('(')
      ? schemas.optionNamed(name.slice(1, -1), schema)
      : schemas.typeNamed(name, schema);
    if (meant.length) return found(matchOf(meant.map(({ declaration }) => declaration)));
    return name.includes('.') ? OUTSIDE : ABSENT;
  },

  /** A message depends on its extensions as it does on its own fields. */
  rows({ file, project }) {
    const rows = new ContractRows(file);
    const schemas = new Schemas(project);
    for (const { schema, declaration, id, extended } of schemas.of(file.path)!.extensions) {
      const from = declaration.symbol!;
      for (const message of schemas.typeNamed(extended, schema)) rows.use({ from, at: from.at }, id, {}, message.id);
    }
    return rows.rows;
  },

  programRows(inference) {
    const { file, project } = inference;
    if (!project.providersInAllFolders(ANY_SCHEMA).length) return [];
    const rows = new ContractRows(file);
    const source = sourceIn(file.provides);
    if (source === undefined) {
      const meanings = new Meanings(inference);
      new Servers(meanings, rows).find();
      findUses(meanings, rows);
    } else if (source.endsWith('proto')) linkGenerated(inference, source, rows);
    return rows.rows;
  },
};
