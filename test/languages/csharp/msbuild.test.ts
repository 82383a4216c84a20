import { checkEdges, checkUpdates } from '../support';

const MONEY = 'namespace Shop; public static class Money { public static void Round() {} }';

/** The app's project and further files must lead to `libs/New`, although `apps/Old` is nearer. */
const reachesNew = (app: string, others = '') =>
  checkEdges(`
      -- apps/Old/Old.csproj --
      <Project />
      -- apps/Old/Money.cs --
      ${MONEY}
      -- libs/New/New.csproj --
      <Project />
      -- libs/New/Money.cs --
      ${MONEY}
      -- apps/App/Main.cs --
      Shop.Money.Round(); // => libs/New/Money.cs#Money.Round
      -- apps/App/App.csproj --
      <?xml version="1.0" encoding="utf-8"?>
      <Project>${app}</Project>${others}`);

const reference = (path: string, more = '') => `<ItemGroup><ProjectReference Include="${path}" ${more}/></ItemGroup>`;

describe('MSBuild projects', () => {
  const paths = [
    String.raw`$(MSBuildThisFileDirectory)..\..\libs\New\New.csproj`,
    '$(MSBuildProjectDirectory)/../../libs/New/New.csproj',
    '$(SolutionDir)libs/New/New.csproj',
    "$([MSBuild]::GetDirectoryNameOfFileAbove($(MSBuildProjectDirectory), 'Shop.sln'))/libs/New/New.csproj",
    "$([System.IO.Path]::Combine('..', '..', 'libs'))/New/New.csproj",
    '../Gone/Gone.csproj; ../../libs/**/*.csproj',
  ];
  for (const path of paths) it(`follows ${path}`, () => reachesNew(reference(path), '\n      -- Shop.sln --\n'));

  it('takes properties from a chain of Directory.Build.props, where a default replaces nothing', () =>
    reachesNew(
      `<PropertyGroup><Libs Condition="'$(Libs)' == ''">../nowhere</Libs></PropertyGroup>${reference('$(libs)/New/New.csproj')}`,
      `
      -- Directory.Build.props --
      <Project><PropertyGroup><Libs>$(MSBuildThisFileDirectory)libs</Libs></PropertyGroup></Project>
      -- apps/Directory.Build.props --
      <Project><Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" /></Project>`,
    ));

  it('reads the items of imports and of Directory.Build.targets from the project’s folder', () =>
    reachesNew(
      '<PropertyGroup><Library>New</Library></PropertyGroup>',
      `
      -- Directory.Build.targets --
      <Project><Import Project="build/shared.targets" Condition="Exists('build/shared.targets')" /></Project>
      -- build/shared.targets --
      <Project><Import Project="shared.targets" />${reference('../../libs/$(Library)/$(Library).csproj')}</Project>`,
    ));

  it('leaves out what is removed or ruled out, and keeps what only some builds have', () =>
    reachesNew(
      reference('../Old/Old.csproj') +
        '<ItemGroup><ProjectReference Remove="../Old/Old.csproj" /></ItemGroup>' +
        reference('../Old/Old.csproj', `Condition="'$(MSBuildProjectName)' != 'App'"`) +
        reference('../../libs/New/New.csproj', `Condition="'$(TargetFramework)' == 'net48'"`),
    ));

  it('links again when an imported file changes', () =>
    checkUpdates(
      {
        'Money.cs': MONEY,
        'App/App.csproj': '<Project><Import Project="../usings.props" /></Project>',
        'App/Main.cs': 'Money.Round();',
      },
      [
        { 'usings.props': '<Project><ItemGroup><Using Include="$(Root)" /></ItemGroup></Project>' },
        { 'Directory.Build.props': '<Project><PropertyGroup><Root>Shop</Root></PropertyGroup></Project>' },
        { 'usings.props': '<Project />' },
      ],
    ));
});
