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
    const declarations = schemas.typeNamed(name, schemas.of(file.path)!).map(({ declaration }) => declaration);
    if (declarations.length) return found(matchOf(declarations));
    return name.includes('.') ? OUTSIDE : ABSENT;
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
