// What middleware assigns to in the interfaces between Python's servers and applications, for the field `rewrites`.

export const WSGI_REWRITES = '*.{PATH_INFO,REQUEST_METHOD}';
export const ASGI_REWRITES = '*scope.{path,root_path,method}';
