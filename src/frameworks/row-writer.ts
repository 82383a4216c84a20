// Collects the rows that one framework's rules find in one file.
import { siteAt } from '../facts/positions';
import type { Row } from '../graph/rows';
import { projectFolderOf } from './activation';
import type { Details, Origin } from './rows';
import type { Reader, RowSite } from './selectors';

export class RowWriter {
  readonly rows: Row[] = [];

  constructor(private readonly reader: Reader) {}

  origin(): Origin {
    return { framework: this.reader.model.framework.name, project: this.project() };
  }

  project(): string {
    const { inference, model } = this.reader;
    const { project, file } = inference;
    return project.cachedFor(file, `project of ${model.framework.name}`, () =>
      projectFolderOf(file.path, model.framework, project),
    );
  }

  add<Role extends keyof Details>(
    role: Role,
    { from, at, channel = this.reader.model.framework.channel }: RowSite,
    owner: string,
    details: Details[Role],
    target = '',
  ): void {
    const site = siteAt(this.reader.inference.file.lineStarts, at);
    const key = JSON.stringify(details);
    this.rows.push({ channel, role, from: from.index, owner, key, target, targetKey: '', isStatic: false, ...site });
  }
}
