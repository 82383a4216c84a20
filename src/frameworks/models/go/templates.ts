// What executes the templates of html/template and text/template (documents/go-template).
import type { Framework } from '../../schema';

const TEMPLATE = '{html,text}/template.*';

export const goTemplates: Framework = {
  name: 'go-templates',
  channel: 'template',
  packages: ['html/template', 'text/template', 'github.com/gin-gonic/gin', 'github.com/labstack/echo'],
  manifests: ['go.mod'],
  syntax: 'plain',
  rules: [
    { call: `${TEMPLATE}.ExecuteTemplate`, renders: { name: 'arg1', context: 'arg2' } },
    // A set of templates is named by `New`, or else after its first file. One that is parsed from a string is no file's.
    {
      call: `${TEMPLATE}.Execute`,
      unless: { value: 'chain:Parse' },
      renders: {
        name: 'chain:Lookup.arg0|chain:New.arg0|chain:ParseFiles.arg0|chain:ParseFS.arg1|unknown',
        context: 'arg1',
      },
    },
    {
      call: 'github.com/{gin-gonic/gin.Context().HTML,labstack/echo.Context().Render}',
      renders: { name: 'arg1', context: 'arg2' },
    },
  ],
};
