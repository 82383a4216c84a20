// clap. It parses a command line and runs nothing, so a command's handler is the arm of a `match` that takes it.
import type { Framework } from '../../schema';

const TYPE = 'clap{,.builder}.{Command,App}';
const COMMAND = `${TYPE}{,.new}()`;

export const clap: Framework = {
  name: 'clap',
  channel: 'command',
  packages: ['clap'],
  manifests: ['Cargo.toml'],
  syntax: 'usage',
  chains: ['*'],
  routerTypes: `${TYPE}()`,
  commandCases: {
    choosers: '{clap*,command!*,?}.{subcommand,subcommand_name,subcommand_matches,remove_subcommand}',
    derive: 'derive',
    programs: '{clap.,}Parser',
    groups: '{clap.,}{Subcommand,Args}',
    options: ['command', 'clap'],
    nests: ['subcommand', 'flatten'],
    flattens: 'flatten',
    takesAny: 'external_subcommand',
  },
  rules: [
    { call: `${TYPE}.new`, creates: { prefix: 'arg0', isRoot: true } },
    { call: `{${COMMAND},command!*,?}.{subcommand,subcommands}`, mounts: { router: 'receiver', child: 'arg0' } },
  ],
};
