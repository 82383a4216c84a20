import type { Effects, Library, Names } from '../schema';

/** Django's own base, and what its applications and the common extensions offer as bases. */
const MODEL = `{${[
  'django.db.models{,.base}.Model',
  '*.models.*Model',
  '{django.contrib.{auth,flatpages,sessions,sites},wagtail{,.*},taggit}.models.*',
  'django.contrib.auth.base_user.AbstractBaseUser',
  'treebeard.*_Node',
].join()}}`;
const MODELS = 'django.{db,contrib.gis.db}.models{,.*}';
const MANAGER = '{django*,treebeard,mptt,modelcluster,model_utils,polymorphic,wagtail}.*Manager';
const RELATED = '{django,modelcluster,mptt}.*';
const TARGET = 'arg0|to=';

const LOOKUPS: Names['reads'] = { 'arg0...': 'expression', keywords: 'lookups' };
const COLUMNS: Names['reads'] = { 'arg0...': 'columns', keywords: 'aliases' };
const ASSIGNED: Names['reads'] = { keywords: 'assigned' };
const DEFAULTS: Names['reads'] = { 'defaults= create_defaults=': 'assigned', keywords: 'lookups' };
const CREATES = ['new', 'save'];
const ROWS = 'rows<receiver>';

/** A method and its asynchronous twin. */
function withAsync(names: string, effects: Effects): Record<string, Effects> {
  const gives = effects.gives && `Awaitable<${effects.gives}>`;
  return { [names]: effects, [names.replace(/\w+/g, 'a$&')]: { ...effects, ...(gives && { gives }) } };
}

const ADMIN: Names['reads'] = {
  '.list_display .list_display_links .list_editable .fields .exclude .readonly_fields': 'name',
  '.list_filter .search_fields .ordering .date_hierarchy .list_select_related': 'columns',
  '.raw_id_fields .autocomplete_fields .filter_horizontal .filter_vertical': 'columns',
  '.fieldsets': 'fieldsets',
};

export const django: Library = {
  name: 'django',
  separator: '__',
  prefixes: '-^=@$',
  knownBases: {
    '{django.db.models{,.base}.Model,modelcluster.models.ClusterableModel}': ['id', 'pk'],
    'django.contrib.auth.{models,base_user}.AbstractBaseUser': ['id', 'pk', 'password', 'last_login', 'is_active'],
    'django.contrib.auth.models.PermissionsMixin': ['id', 'pk', 'is_superuser', 'groups', 'user_permissions'],
    'django.contrib.auth.models.AbstractUser': [
      ...['id', 'pk', 'password', 'last_login', 'is_superuser', 'groups', 'user_permissions', 'username'],
      ...['first_name', 'last_name', 'email', 'is_staff', 'is_active', 'date_joined'],
    ],
    'treebeard.mp_tree.MP_Node': ['id', 'pk', 'path', 'depth', 'numchild'],
    'django_softdelete.models.SoftDeleteModel': ['id', 'pk', 'deleted_at', 'restored_at', 'transaction_id'],
  },
  supplies: {
    'annotate alias aggregate values': 'keywords',
    extra: 'select=',
    Prefetch: 'to_attr=',
    'ForeignKey OneToOneField ManyToManyField ParentalKey GenericRelation': 'related_name= related_query_name=',
    add_to_class: 'arg0',
    contribute_to_class: 'arg1',
  },
  shapes: {
    lookups: { fields: true, values: 'expression' },
    assigned: { fields: true, values: 'expression', anyMember: true },
    aliases: { values: 'expression' },
    /** Only the calls in it name fields, as `F('days')` does. */
    expression: {},
    columns: { texts: 'field' },
    /** A list of names, or a dictionary by name. */
    listed: { texts: 'field', fields: true, anyMember: true },
    fieldsets: { keys: { fields: 'name' } },
    options: { fields: true, anyMember: true, isLenient: true },
    offered: { texts: 'field', isLenient: true },
  },
  types: {
    rows: {
      extendedAs: '*QuerySet',
      element: 'subject',
      properties: { model: 'class<subject>' },
      methods: {
        'all none reverse using select_for_update extra union intersection difference raw _clone _chain': {
          gives: ROWS,
        },
        'filter exclude': { gives: ROWS, names: { reads: LOOKUPS }, isDistinctive: true },
        'order_by distinct select_related only defer annotate alias': { gives: ROWS, names: { reads: COLUMNS } },
        prefetch_related: { gives: ROWS, names: { reads: { 'arg0...': 'name' } } },
        'values values_list': { gives: 'columns<receiver>', names: { reads: COLUMNS } },
        'dates datetimes': { names: { reads: { arg0: 'columns' } } },
        'aggregate aaggregate': { names: { reads: COLUMNS } },
        'update aupdate': { names: { reads: { keywords: 'lookups' } } },
        'bulk_update abulk_update': { names: { reads: { 'arg1 fields=': 'columns' } } },
        'iterator aiterator': { gives: 'Generator<subject>' },
        ...withAsync('get', { gives: 'subject', names: { reads: LOOKUPS } }),
        ...withAsync('first last earliest latest', { gives: 'subject', names: { reads: COLUMNS } }),
        ...withAsync('create', { gives: 'subject', names: { reads: ASSIGNED }, runs: CREATES }),
        ...withAsync('get_or_create update_or_create', {
          gives: 'pair<subject>',
          names: { reads: DEFAULTS },
          runs: CREATES,
        }),
        ...withAsync('bulk_create', {
          gives: 'list<subject>',
          names: { reads: { 'update_fields= unique_fields=': 'columns' } },
        }),
      },
    },
    manager: {
      extendedAs: MANAGER,
      inherits: 'rows',
      bindsToOwner: true,
      madeBy: 'get_queryset',
      methods: { get_queryset: { gives: ROWS }, db_manager: { gives: 'receiver' } },
      // The result of `from_queryset` is a class, and is described as its instances are.
      called: { gives: 'receiver' },
    },
    model: {
      classesOf: MODEL,
      properties: {
        'objects _default_manager _base_manager': 'manager<subject>',
        // What the bases for soft deletion add.
        'all_objects global_objects deleted_objects': 'manager<subject>',
      },
      called: { names: { reads: ASSIGNED } },
    },
    record: {
      instancesOf: MODEL,
      methods: {
        'save asave': { names: { reads: { 'update_fields=': 'columns' } } },
        'refresh_from_db arefresh_from_db': { names: { reads: { 'fields=': 'columns' } } },
        full_clean: { runs: ['clean_fields', 'clean', 'validate_unique', 'validate_constraints'] },
      },
    },
    /** The result of `values`. It names the same fields, and yields no instances. */
    columns: {
      methods: {
        'filter exclude': { gives: 'receiver', names: { reads: LOOKUPS } },
        'all order_by distinct annotate alias values values_list': { gives: 'receiver', names: { reads: COLUMNS } },
      },
    },
    /** The module `django.conf`. */
    conf: { properties: { settings: 'settings<receiver>' } },
    settings: {},
  },
  rules: [
    { call: `${MODELS}.Manager`, gives: 'manager<>' },
    { call: '*QuerySet.as_manager', gives: 'manager<>', mixes: ['receiver'] },
    { call: `${MANAGER}.from_queryset`, gives: 'manager<>', mixes: ['receiver', 'arg0'] },
    { type: `${MODELS}.QuerySet`, gives: 'rows<type0>' },
    { type: `${MODELS}.{Manager,RelatedManager}`, gives: 'manager<type0>' },
    { call: `${RELATED}.{ForeignKey,OneToOneField,ParentalKey,TreeForeignKey}`, gives: TARGET },
    { call: `${RELATED}.{ManyToManyField,ParentalManyToManyField,GenericRelation}`, gives: '$related' },
    {
      call: '{django.shortcuts,rest_framework.generics}.get_object_or_404',
      gives: 'arg0',
      names: { in: 'arg0', reads: { 'arg1...': 'expression', keywords: 'lookups' } },
    },
    { call: 'django.shortcuts.aget_object_or_404', gives: 'Awaitable<arg0>', names: { in: 'arg0', reads: LOOKUPS } },
    { call: 'django.shortcuts.get_list_or_404', gives: 'list<arg0>', names: { in: 'arg0', reads: LOOKUPS } },
    { call: 'django.contrib.auth.get_user_model', gives: 'class<$user>' },
    { call: 'django.apps.apps.get_model', gives: 'class<$labelled>' },
    {
      call: '{django.test{,.utils}.{override,modify}_settings,django.test.*TestCase().{settings,modify_settings}}',
      names: { in: '$settings', reads: { keywords: 'keys' } },
    },

    { part: `${MODELS}.Q`, reads: LOOKUPS },
    { part: `${MODELS}.When`, reads: { 'arg0... condition=': 'expression', 'then=': 'columns', keywords: 'lookups' } },
    { part: `${MODELS}.Case`, reads: { 'arg0...': 'expression', 'default=': 'columns' } },
    {
      part: `${MODELS}.{F,Count,Sum,Avg,Min,Max,StdDev,Variance}`,
      reads: { arg0: 'columns', 'filter=': 'expression' },
    },
    { part: `${MODELS}.{Lower,Upper,Length,Trim,Cast,Abs,Round,Substr,ExpressionWrapper}`, reads: { arg0: 'columns' } },
    { part: `${MODELS}.{Trunc,Extract}{,Year,Month,Week,Day,Date,Hour}`, reads: { arg0: 'columns' } },
    { part: `${MODELS}.{Coalesce,Concat,Greatest,Least}`, reads: { 'arg0...': 'columns' } },
    { part: `${MODELS}.{asc,desc}`, reads: { receiver: 'expression' } },
    { part: `${MODELS}.Prefetch`, reads: { arg0: 'name' } },
    {
      part: `${MODELS}.{Index,UniqueConstraint,CheckConstraint}`,
      reads: { 'arg0... fields= include=': 'columns', 'condition= check=': 'expression' },
    },

    {
      subclass: MODEL,
      nested: 'Meta',
      names: {
        reads: { '.ordering .unique_together .get_latest_by .order_with_respect_to .indexes .constraints': 'columns' },
      },
    },
    {
      subclass: '{*ModelForm,*ModelSerializer,*.FilterSet,modelcluster.forms.ClusterForm}',
      nested: 'Meta',
      names: {
        in: '.model',
        reads: {
          '.fields': 'listed',
          '.exclude .read_only_fields': 'offered',
          '.widgets .labels .help_texts .extra_kwargs': 'options',
        },
      },
    },
    {
      subclass: '{django.views.generic,rest_framework}.*',
      names: {
        in: '.queryset|.model',
        reads: { '.ordering .ordering_fields .search_fields .filterset_fields .lookup_field .fields': 'offered' },
      },
    },
    { subclass: 'django.contrib.admin.*Inline', names: { in: '.model', reads: ADMIN } },
    { annotation: 'django.contrib.admin{,.decorators}.register', names: { in: 'arg0', reads: ADMIN } },
    { call: 'django.contrib.admin.{site,AdminSite()}.register', names: { in: 'arg0', of: 'arg1', reads: ADMIN } },
  ],
};
