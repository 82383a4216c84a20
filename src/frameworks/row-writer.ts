// Collects the rows that one framework's rules find in one file.
import { siteAt } from '../facts/positions';
import { Explained } from '../graph/explained';
import type { SymbolId } from '../graph/model';
import type { Row } from '../graph/rows';
import type { MessageDetails } from './messages/rows';
import type { ProcedureDetails } from './procedures/rows';
import { projectFolderOf } from './projects';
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

  /**
   * Says that a cause of these symbols' exposure has been replaced by edges or by an entry point. By default that cause is
   * the call, annotation or string at the site. Any other cause still exposes them.
   */
  explain(
    { from, at, channel = this.reader.model.framework.channel }: RowSite,
    symbols: readonly SymbolId[],
    key: Explained = Explained.AtSite,
    targetKey = '',
  ): void {
    const site = siteAt(this.reader.inference.file.lineStarts, at);
    const claim = { channel, role: 'explains', from: from.index, key, target: '', targetKey } as const;
    for (const owner of symbols) this.rows.push({ ...claim, owner, isStatic: false, ...site });
  }

  add<Role extends keyof Details>(
    role: Role,
    { from, at, channel = this.reader.model.framework.channel }: RowSite,
    owner: string,
    details:
      | Details[Role]
      | ProcedureDetails[Role & keyof ProcedureDetails]
      | MessageDetails[Role & keyof MessageDetails],
    target = '',
  ): void {
    const site = siteAt(this.reader.inference.file.lineStarts, at);
    const key = JSON.stringify(details);
    this.rows.push({ channel, role, from: from.index, owner, key, target, targetKey: '', isStatic: false, ...site });
  }
}
