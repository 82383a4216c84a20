// Active Record's queries, Action Mailer's class methods, and the records that Factory Bot makes. Associations and scopes
// are declared while a file is parsed (languages/ruby/macros.ts), and give what `all` gives here.
import type { Effects, Library } from '../schema';

const MODEL = 'ActiveRecord.Base';
const QUERY = 'relation<subject>';
const TEST = '{RSpec.Core.ExampleGroup,ActiveSupport.TestCase,ActionDispatch.{IntegrationTest,SystemTestCase}}()';

const QUERIES: Record<string, Effects> = {
  [`all where rewhere not or and order reorder reverse_order in_order_of group regroup having limit offset select reselect
    distinct from lock readonly none unscope unscoped merge except only extending references annotate create_with strict_loading
    excluding without invert_where with optimizer_hints load load_async reload page per in_batches`]: { gives: QUERY },
  'includes preload eager_load joins left_joins left_outer_joins missing associated': {
    gives: QUERY,
    names: { reads: { 'arg0...': 'association', keywords: 'association' } },
  },
  [`find find_by find_by! find_sole_by sole find_signed find_signed! take take! first first! second third last last! build
    first_or_initialize find_or_initialize_by first_or_create first_or_create! find_or_create_by find_or_create_by!
    create_or_find_by create_or_find_by! create create! detect sample min_by max_by`]: { gives: 'subject' },
  'to_a find_by_sql sort_by reject filter reverse uniq': { gives: 'Array<subject>' },
  'destroy destroy_all destroy_by update update!': {},
};

export const rails: Library = {
  name: 'rails',
  shapes: { association: { texts: 'field', fields: true, anyMember: true, isLenient: true } },
  types: {
    model: { classesOf: MODEL, element: 'subject', methods: QUERIES },
    /** It has the class methods of its model too, which is how scopes chain. */
    relation: { inherits: 'model', element: 'subject', called: { gives: 'subject' } },
    record: {
      instancesOf: MODEL,
      methods: {
        'reload lock!': { gives: 'receiver' },
        'save save! update update! update_attribute toggle! destroy destroy! touch valid? invalid? validate!': {},
      },
    },
    /** A call on the class runs the instance method of that name. */
    mailer: { classesOf: 'ActionMailer.Base', methods: { with: { gives: 'mail<subject>' } } },
    mail: {},
  },
  rules: [{ call: `{${TEST},FactoryBot}.{create,build,build_stubbed}`, gives: '$factory' }],
};
