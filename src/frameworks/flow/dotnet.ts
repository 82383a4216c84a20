// A `global using` stands in another file, so each name is listed with and without its namespace.
import type { FlowRules } from '../../common/flow-rules';

const CONTROLLER = '{,Microsoft.AspNetCore.Mvc.}Controller{,Base}()';
const RESULTS = '{,Microsoft.AspNetCore.Http.}{,Typed}Results';
const ENTITIES = '{,Microsoft.EntityFrameworkCore.}{DbContext,DbSet}()';
const REDIS = '{,StackExchange.Redis.}{IDatabase(),IConnectionMultiplexer().GetDatabase()}';
const SIGN_IN = '{,Microsoft.AspNetCore.Identity.}SignInManager().{,Check}PasswordSignInAsync';
const REPORTS = '{,Sentry.}SentrySdk.Capture*';

const aspNet: Partial<FlowRules> = {
  injected: [
    'From{,Keyed}Services',
    'AsParameters',
    'CancellationToken',
    'HttpResponse',
    '*DbContext',
    'I{Logger,Options*,Mediator,Sender,Configuration}',
    '*{Service,Services,Repository}',
  ],
  renderers: [`${CONTROLLER}.{View,PartialView}`],
  // These only hold what they are given, until a handler returns them.
  selfContained: [
    `{${CONTROLLER},${RESULTS}}.{Ok,Json,Text,Content,Created*,Accepted*,Redirect*,BadRequest,NotFound,Conflict,Problem}`,
  ],
  sinks: { 'io:file': [`{${CONTROLLER},${RESULTS}}.PhysicalFile`] },
};

/** Signing in looks the user up, and only compares the password. */
const identity: Partial<FlowRules> = { sinks: { 'io:database': [SIGN_IN] }, verifiers: [SIGN_IN] };

const databases: Partial<FlowRules> = {
  sources: {
    'io:database': [`${ENTITIES}*.{Find*,First*,Single*,ToList*,ToArray*}`, `${REDIS}.{String,Hash}Get*`],
  },
  sinks: {
    'io:database': [
      `${ENTITIES}.{Add,Update,Remove,Attach,Find,FromSql}*`,
      `${ENTITIES}.Database.{ExecuteSql,SqlQuery}*`,
      `${REDIS}.*`,
    ],
  },
  selfContained: ['{,StackExchange.Redis.}Redis{Key,Value}'],
};

const clients: Partial<FlowRules> = { sinks: { 'io:log': [REPORTS], 'io:network': [REPORTS] } };

export const DOTNET = [aspNet, identity, databases, clients];
