import type { Library } from '../schema';

/** Flask-SQLAlchemy offers SQLAlchemy's names as members of its `db`. */
const DB = 'flask_sqlalchemy.SQLAlchemy()';
const API = `{sqlalchemy{,.*},sqlmodel{,.*},${DB}}`;
const BASE = `{sqlalchemy.*.{DeclarativeBase,declarative_base(),MappedAsDataclass},sqlmodel.SQLModel,${DB}.Model}`;
/** Any object of these packages that has such a method is a session. `?` is one that could not be traced. */
const SESSION = '{sqlalchemy.*,sqlmodel.*,flask_sqlalchemy.*,?}';
const TRACED_SESSION = '{sqlalchemy.*,sqlmodel.*,flask_sqlalchemy.*}';
const CHAINED = `where filter order_by group_by having limit offset options distinct with_for_update execution_options
  populate_existing slice params`;

export const sqlalchemy: Library = {
  name: 'sqlalchemy',
  knownBases: {
    [BASE]: ['metadata', 'registry', 'query', 'query_class', 'model_config', 'model_fields'],
    'flask_login.UserMixin': ['is_active', 'is_authenticated', 'is_anonymous'],
  },
  supplies: { relationship: 'backref=', backref: 'arg0', label: 'arg0' },
  shapes: { lenient: { fields: true, anyMember: true, isLenient: true } },
  types: {
    model: {
      classesOf: BASE,
      properties: { query: 'query<subject>' },
      called: { names: { reads: { keywords: 'lenient' } } },
      methods: { 'model_validate from_orm parse_obj': { gives: 'subject' } },
    },
    record: { instancesOf: BASE, methods: { 'model_copy sqlmodel_update': { gives: 'receiver' } } },
    /** A statement, or a query of the older interface. */
    query: {
      element: 'subject',
      methods: {
        [CHAINED]: { gives: 'receiver' },
        'filter_by values': { gives: 'receiver', names: { reads: { keywords: 'keys' } } },
        'join outerjoin join_from select_from': { gives: 'joined<receiver>' },
        'first one one_or_none scalar get first_or_404 one_or_404 get_or_404': { gives: 'subject' },
        all: { gives: 'list<subject>' },
      },
    },
    /** After a join, `filter_by` speaks of the class that was joined last. */
    joined: { inherits: 'query', element: 'subject', methods: { filter_by: { gives: 'receiver' } } },
    rows: {
      methods: {
        scalars: { gives: 'scalars<receiver>' },
        unique: { gives: 'receiver' },
        'scalar scalar_one scalar_one_or_none': { gives: 'subject' },
      },
    },
    scalars: {
      element: 'subject',
      properties: { items: 'list<subject>' },
      methods: {
        unique: { gives: 'receiver' },
        'first one one_or_none': { gives: 'subject' },
        'all fetchall fetchmany': { gives: 'list<subject>' },
      },
    },
    /** A relationship without a written type, which may hold one object or many. */
    related: { inherits: 'query', element: 'subject', methods: { select: { gives: 'query<subject>' } } },
  },
  rules: [
    { call: `${API}.{select,update,delete}`, gives: 'query<only>' },
    { call: `${SESSION}.query`, gives: 'query<only>' },
    { call: `${TRACED_SESSION}.{get,get_one,get_or_404,merge}`, gives: 'arg0' },
    { call: `${SESSION}.{scalar,first_or_404,one_or_404}`, gives: 'arg0' },
    { call: `${SESSION}.{scalars,exec,paginate}`, gives: 'scalars<arg0>' },
    { call: `${SESSION}.execute`, gives: 'rows<arg0>' },
    {
      call: `${API}.relationship`,
      gives: 'related<arg0>',
      mixes: ['arg0'],
      names: { in: 'arg0', reads: { 'back_populates=': 'name' } },
    },
    { type: 'sqlalchemy.orm{,.*}.Mapped', gives: 'type0' },
    { type: 'sqlalchemy.orm{,.*}.{WriteOnlyMapped,DynamicMapped}', gives: 'related<type0>' },
    { type: 'sqlalchemy{,.*}.Query', gives: 'query<type0>' },
  ],
};
