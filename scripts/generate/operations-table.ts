import { operations } from "../../lib/google/operations";

const [START, END] = ["<!-- prettier-ignore-start -->", "<!-- prettier-ignore-end -->"];

/** Puts the table of operations between the two marks of a page. */
export function withOperationsTable(page: string): string {
  const rows = operations.map(({ name, how, source, mayChange = [] }) => {
    const paths = [...new Set(mayChange.flatMap((one) => one.paths))].map((path) => `\`${path}\``);
    return `| [${name}](${source}) | ${how} | ${paths.join(", ")} |`;
  });
  const table = ["| Operation | Versions and tools | Fixed fields that may change |", "| --- | --- | --- |", ...rows];
  return `${page.slice(0, page.indexOf(START) + START.length)}\n${table.join("\n")}\n${page.slice(page.indexOf(END))}`;
}
