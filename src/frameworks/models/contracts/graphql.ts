// The resolvers of GraphQL that an annotation marks. The key is the field, which without one has the resolver's name, and the
// scope is its type. Where the code declares the schema, `forwards` is the type of the field's value.
import type { Framework, Rule } from '../../schema';
import { JVM_MANIFESTS, PYTHON_MANIFESTS } from '../manifests';

const common = { channel: 'graphql', syntax: 'plain' } satisfies Partial<Framework>;
/** The join puts the label together. */
const RESOLVER = { handler: 'self', entry: { kind: 'route', label: '{key}' } } as const;
const ROOTS = ['Query', 'Mutation', 'Subscription'];

const NODE = '{@nestjs/graphql,type-graphql}';
const IS_NAMED = { value: 'arg0', is: '(text)' };
const IS_TYPED = { value: 'arg0', is: '(function)' };

/** The first argument is the field's name, a function that gives its type, or options. */
const nodeResolver = (annotation: string, scope: string): Rule[] => [
  { annotation, when: IS_NAMED, handles: { ...RESOLVER, scope, key: 'arg0', forwards: 'arg1' } },
  { annotation, when: IS_TYPED, handles: { ...RESOLVER, scope, key: 'arg1.name', forwards: 'arg0' } },
  {
    annotation,
    unless: { value: 'arg0', is: '{(text),(function)}' },
    handles: { ...RESOLVER, scope, key: 'arg0.name' },
  },
];

export const nodeGraphql: Framework = {
  ...common,
  name: 'node-graphql',
  packages: ['@nestjs/graphql', 'type-graphql'],
  manifests: ['package.json'],
  rules: [
    { annotation: `${NODE}.Resolver`, standsFor: 'arg0', explains: true },
    { annotation: `${NODE}.{Args,Arg,Parent,Root,Context,Ctx,Info}`, explains: true },
    ...ROOTS.flatMap((root) => nodeResolver(`${NODE}.${root}`, `'${root}'`)),
    ...nodeResolver(`${NODE}.{ResolveField,FieldResolver}`, 'class'),
    {
      annotation: `${NODE}.Field`,
      when: IS_TYPED,
      handles: { handler: 'self', scope: 'class', key: 'arg1.name', forwards: 'arg0' },
    },
    { annotation: `${NODE}.Field`, unless: IS_TYPED, handles: { handler: 'self', scope: 'class', key: 'arg0.name' } },
  ],
};

const SPRING = 'org.springframework.graphql.data.method.annotation';
const DGS = 'com.netflix.graphql.dgs';

/** The build of DGS generates a constant for each field, such as `BOOK.Author`, whose name says which field that is. */
const jvmResolver = (
  annotation: string,
  scope: string,
  key: string,
  isGenerated: NonNullable<Rule['when']>,
): Rule[] => [
  { annotation, on: 'function', unless: isGenerated, handles: { ...RESOLVER, scope, key } },
  {
    annotation,
    on: 'function',
    when: isGenerated,
    handles: { ...RESOLVER, scope: `field=.receiver.outsideName|${scope}`, key: `field=.outsideName|${key}` },
  },
];

export const jvmGraphql: Framework = {
  ...common,
  name: 'jvm-graphql',
  packages: ['org.springframework.graphql', DGS],
  manifests: JVM_MANIFESTS,
  rules: [
    ...ROOTS.flatMap((root) =>
      jvmResolver(`{${SPRING}.${root}Mapping,${DGS}.Dgs${root}}`, `'${root}'`, 'name=|value=|field=', {
        value: 'field=.receiver',
        is: `(named ${root.toUpperCase()})`,
      }),
    ),
    ...jvmResolver(`{${SPRING}.{Schema,Batch}Mapping,${DGS}.DgsData}`, 'typeName=|parentType=', 'field=|value=', {
      value: 'parentType=',
      is: '(named {TYPE_NAME,*_TYPE})',
    }),
    { annotation: `{${SPRING}.Argument,${DGS}.InputArgument}`, explains: true },
  ],
};

export const pythonGraphql: Framework = {
  ...common,
  name: 'python-graphql',
  packages: ['ariadne', 'strawberry', 'strawberry-graphql'],
  manifests: PYTHON_MANIFESTS,
  rules: [
    ...ROOTS.map((root) => ({ call: `ariadne.${root}Type`, standsFor: `'${root}'` })),
    { call: 'ariadne.ObjectType', standsFor: 'arg0' },
    { annotation: 'ariadne.*Type().{field,source}', handles: { ...RESOLVER, scope: 'receiver', key: 'arg0' } },
    { call: 'ariadne.*Type().set_field', handles: { ...RESOLVER, scope: 'receiver', key: 'arg0', handler: 'arg1' } },
    { annotation: 'strawberry.field', handles: { ...RESOLVER, scope: 'class', key: 'name=' } },
    { annotation: 'strawberry.mutation', handles: { ...RESOLVER, scope: "'Mutation'", key: 'name=' } },
    { annotation: 'strawberry.subscription', handles: { ...RESOLVER, scope: "'Subscription'", key: 'name=' } },
  ],
};
