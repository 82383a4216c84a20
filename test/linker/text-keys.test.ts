import { checkEdges } from '../languages/support';

describe('a key that is spelled like a member', () => {
  it('goes to the indexer in C#', () =>
    checkEdges(`
      -- A.cs --
      class Cell { public void Show() {} }
      class Label { public void Show() {} }
      class Row {
        public Label Name { get; set; }
        public Cell this[string key] => null;
        void Print(Row row) {
          row["Name"].Show(); // => Cell.Show
        }
      }`));

  it('goes to the map in Go', () =>
    checkEdges(`
      -- a.go --
      package a
      type Cell struct{}
      func (Cell) Show() {}
      type Row map[string]Cell
      func (Row) Name() {}
      func show(row Row) {
        row["Name"].Show() // => Cell.Show
      }`));

  it('goes to Index in Rust', () =>
    checkEdges(`
      -- src/lib.rs --
      struct Cell;
      impl Cell { fn show(&self) {} }
      struct Label;
      impl Label { fn show(&self) {} }
      struct Row { name: Label, cell: Cell }
      impl std::ops::Index<&str> for Row { type Output = Cell; fn index(&self, _key: &str) -> &Cell { &self.cell } }
      fn print(row: Row) {
        row["name"].show(); // => Cell.show
      }`));
});
