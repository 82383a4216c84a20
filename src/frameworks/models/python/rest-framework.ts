// Django REST framework. Its routes are in Django's lists, so these are parts of that model (./django.ts).
import type { Framework, Rule } from '../../schema';

const ROUTER = 'rest_framework.routers.{Simple,Default}Router';
const ACTION = 'rest_framework.decorators.action';

/** By the field of a view that holds its policies, the key of their default in the setting `REST_FRAMEWORK`. */
const DEFAULTS = {
  authentication_classes: 'DEFAULT_AUTHENTICATION_CLASSES',
  permission_classes: 'DEFAULT_PERMISSION_CLASSES',
  throttle_classes: 'DEFAULT_THROTTLE_CLASSES',
  parser_classes: 'DEFAULT_PARSER_CLASSES',
  renderer_classes: 'DEFAULT_RENDERER_CLASSES',
  filter_backends: 'DEFAULT_FILTER_BACKENDS',
  pagination_class: 'DEFAULT_PAGINATION_CLASS',
  versioning_class: 'DEFAULT_VERSIONING_CLASS',
  content_negotiation_class: 'DEFAULT_CONTENT_NEGOTIATION_CLASS',
  get_exception_handler: 'EXCEPTION_HANDLER',
};
const POLICIES = [...Object.keys(DEFAULTS), 'serializer_class', 'filterset_class'];

export const REST_HOOKS = [
  ...POLICIES,
  ...['initial', 'initialize_request', 'finalize_response', 'handle_exception', 'check_permissions'],
  ...['get_authenticators', 'get_permissions', 'get_throttles', 'get_serializer_class', 'get_serializer_context'],
];

/** The members of policies that get an edge from each handler. Any other member reaches it through its class. */
export const POLICY_MEMBERS = [
  'authenticate',
  'has_permission',
  'has_object_permission',
  'allow_request',
  'filter_queryset',
  'paginate_queryset',
];

export const REST_VIEWS = 'rest_framework.{views.APIView,generics.*,viewsets.*,authtoken.views.*}';
export const EMPTY_REST_BASES =
  'rest_framework.{views.APIView,generics.GenericAPIView,viewsets.{ViewSet,GenericViewSet,ViewSetMixin}}';

const ACTIONS_OF_MIXINS = {
  List: ['list'],
  Create: ['create'],
  Retrieve: ['retrieve'],
  Update: ['update', 'partial_update'],
  Destroy: ['destroy'],
};
const METHODS_OF_VIEWS = {
  List: ['get'],
  Create: ['post'],
  Retrieve: ['get'],
  Update: ['put', 'patch'],
  Destroy: ['delete'],
};

export const REST_PROVIDERS = [
  ...Object.entries(ACTIONS_OF_MIXINS).map(([name, members]) => ({
    bases: `rest_framework.{mixins.${name}ModelMixin,viewsets.ModelViewSet}`,
    members,
  })),
  ...Object.entries(METHODS_OF_VIEWS).map(([name, members]) => ({
    bases: `rest_framework.generics.*${name}*APIView`,
    members,
  })),
  { bases: 'rest_framework.viewsets.ReadOnlyModelViewSet', members: ['list', 'retrieve'] },
  { bases: 'rest_framework.authtoken.views.ObtainAuthToken', members: ['post'] },
];

export const VIEW_SETS: Framework['resources'] = {
  standard: [
    { member: 'list', method: 'GET', name: 'list' },
    { member: 'create', method: 'POST', name: 'list' },
    { member: 'retrieve', method: 'GET', name: 'detail', isDetail: true },
    { member: 'update', method: 'PUT', name: 'detail', isDetail: true },
    { member: 'partial_update', method: 'PATCH', name: 'detail', isDetail: true },
    { member: 'destroy', method: 'DELETE', name: 'detail', isDetail: true },
  ],
  parameterFields: ['lookup_url_kwarg', 'lookup_field'],
  defaultParameter: 'pk',
  nameField: 'queryset',
  extra: {
    annotation: ACTION,
    method: 'arg0|methods=|GET',
    isDetail: 'arg1|detail=',
    key: 'arg2|url_path=',
    name: 'arg3|url_name=',
  },
  mapping: 'mapping',
  routerMembers: ['routes', 'get_routes', 'get_lookup_regex', 'get_method_map', 'register'],
};

const REGISTER = { router: 'receiver', key: 'arg0|prefix=', class: 'arg1|viewset=', name: 'arg2|basename=|base_name=' };

export const REST_RULES: Rule[] = [
  { call: ROUTER, creates: { trailingSlash: 'arg0|trailing_slash=' } },
  { call: `${ROUTER}().register`, resources: REGISTER, syntax: 'regex' },
  // A nested router's prefix is put together from its parent's registration, which is not followed.
  { call: 'rest_framework_nested.routers.{Simple,Default}Router', creates: { trailingSlash: 'trailing_slash=' } },
  {
    call: 'rest_framework_nested.routers.Nested*Router',
    creates: { prefix: 'unknown', trailingSlash: 'trailing_slash=' },
  },
  { call: 'rest_framework_nested.routers.*Router().register', resources: REGISTER, syntax: 'regex' },
  { call: 'rest_framework.urlpatterns.format_suffix_patterns', mounts: { router: 'list', child: 'arg0' } },
  {
    annotation: 'rest_framework.decorators.api_view',
    describes: { method: 'arg0|http_method_names=|GET', takesDefaults: true },
  },
  {
    annotation: 'rest_framework.decorators.{authentication,permission,throttle,parser,renderer}_classes',
    describes: { sets: 'member' },
    wraps: { around: 'self', by: 'arg0', members: POLICY_MEMBERS },
  },
  // These classes depend on their members, so a change to one reaches a view that picks the class in its own code too.
  {
    subclass: 'rest_framework.{permissions,authentication,throttling,filters,pagination,serializers}.*',
    wraps: { around: 'self', by: 'self', explainsBase: true },
  },
  // A view set that is not seen to be registered stays exposed by its base class.
  { annotation: ACTION, explains: true },
  ...POLICIES.map((name): Rule => ({
    annotation: ACTION,
    wraps: { around: 'self', by: `${name}=`, members: POLICY_MEMBERS },
  })),
  ...Object.entries(DEFAULTS).map(([field, key]): Rule => ({
    variable: 'REST_FRAMEWORK',
    wraps: { by: `value.${key}`, members: POLICY_MEMBERS, defaultOf: field },
  })),
];
