import type { ComponentChildren } from "preact";

type Row = [name: string, ...cells: ComponentChildren[]];

/** A small table with a heading to each row and column. */
export function Figures({ columns, rows }: { columns: string[]; rows: Row[] }) {
  return (
    <table class="numbers figures">
      <thead>
        <tr>
          <td />
          {columns.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
