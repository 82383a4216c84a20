// cobra. Commands nest as routers do, and the first word of `Use` is a command's prefix.
import type { Framework, Rule } from '../../schema';

const TYPE = 'github.com/spf13/cobra.Command';
const COMMAND = `${TYPE}(){,.Root()}`;

const hooks = (names: string, more: Partial<Rule['wraps']>): Rule[] =>
  names
    .split(' ')
    .map((name) => ({ call: TYPE, wraps: { around: 'result', by: `arg0.${name}E|arg0.${name}`, ...more } }));

export const cobra: Framework = {
  name: 'cobra',
  channel: 'command',
  packages: ['github.com/spf13/cobra'],
  manifests: ['go.mod'],
  syntax: 'usage',
  routerTypes: `${TYPE}()`,
  rules: [
    { call: TYPE, creates: { prefix: 'arg0.Use', isRoot: true } },
    { call: TYPE, serves: { router: 'result', handler: 'arg0.RunE|arg0.Run', wrappers: 'arg0.Args' } },
    ...hooks('PreRun PostRun', { key: "''", isExact: true }),
    // These run for the commands below too.
    ...hooks('PersistentPreRun PersistentPostRun', {}),
    { call: 'github.com/spf13/cobra.{OnInitialize,OnFinalize}', wraps: { by: 'arg0...' } },
    { call: `${COMMAND}.AddCommand`, mounts: { router: 'receiver', child: 'arg0...' } },
    { call: `${COMMAND}.SetArgs`, sends: { key: 'receiver', words: 'arg0' } },
  ],
};
