import type { FlowRules } from '../../common/flow-rules';

const CONTROLLER = 'ActionController.*()';
/** A model's class and its queries. */
const QUERY = 'ActiveRecord.Base{,.*()}';
const INPUTS = '{params,request,cookies}';
const FINDERS = '{all,where,find,find_by,find_by!,find_by_sql,find_each,first,last,take,pluck,pick}';
const REPORTS = '{Sentry.{capture_*,set_*},Rollbar.*,Honeybadger.*,Bugsnag.notify,Airbrake.notify}';

const rails: Partial<FlowRules> = {
  sources: {
    'io:network': [`${CONTROLLER}.${INPUTS}`, `?.${INPUTS}`],
    'io:database': [`${QUERY}.${FINDERS}`, 'Rails.cache().{read,read_multi,fetch,fetch_multi}'],
  },
  sinks: {
    'io:database': [
      `${QUERY}.${FINDERS}`,
      `${QUERY}.{create,create!,find_or_create_by*,insert*,upsert*,update*,delete*,destroy*,exists?,order,group,having,joins}`,
      'ActiveRecord.Base.connection().*',
      'Rails.cache().{write,write_multi}',
    ],
    'io:network': [
      `${CONTROLLER}.{redirect_to,redirect_back,send_data,send_file,head}`,
      'ActionMailer.Base().mail',
      REPORTS,
    ],
    'io:log': [`{Rails,${CONTROLLER},ActiveJob.Base(),ActiveRecord.Base{,()}}.logger().*`, REPORTS],
  },
  savers: [
    'ActiveRecord.Base().{save,save!,update,update!,update_attribute,update_column,update_columns}',
    // These are sinks too. What they are given goes through the model's writers and callbacks first.
    `${QUERY}.{create,create!,find_or_create_by*,update,update!}`,
  ],
  renderers: [`${CONTROLLER}.render`],
};

const cryptography: Partial<FlowRules> = {
  selfContained: ['BCrypt', 'JWT.{encode,decode}', 'ROTP'],
  verifiers: ['JWT.decode'],
};

export const RUBY = [rails, cryptography];
