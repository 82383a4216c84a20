import type { Framework } from '../schema';
import { PYTHON_MANIFESTS } from './manifests';

const ROUTE = { router: 'list', key: 'arg0|route=', handler: 'arg1|view=', name: 'arg3|name=' };

export const django: Framework = {
  name: 'django',
  channel: 'http',
  packages: ['django', 'rest_framework'],
  manifests: [...PYTHON_MANIFESTS, 'manage.py'],
  syntax: 'angles',
  lists: { variable: 'urlpatterns', namespace: 'app_name' },
  classHandlers: {
    madeBy: 'as_view',
    members: ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'trace'],
    emptyBases: '{django.views{,.generic,.generic.base}.View,rest_framework.views.APIView}',
  },
  rules: [
    { variable: 'ROOT_URLCONF', roots: 'value' },
    { call: 'django.urls{,.conf}.path', serves: ROUTE },
    { call: 'django.{urls{,.conf}.re_path,conf.urls.url}', serves: ROUTE, syntax: 'regex' },
    { call: 'django.{urls,urls.conf,conf.urls}.include', includes: { child: 'arg0', namespace: 'arg1|namespace=' } },
  ],
};
