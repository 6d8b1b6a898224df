export const STYLE = `
:root { color-scheme: light dark; --ink: #1c2430; --soft: #5a6675; --line: #dde2e8; --page: #fff; --bad: #d01f2e; --warn: #946200; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e5e9ef; --soft: #9aa6b5; --line: #323b47; --page: #14181e; --bad: #ff6470; --warn: #e3b341; }
}
body { margin: 0 auto; padding: 24px; max-width: 1120px; background: var(--page); color: var(--ink); font: 15px/1.45 system-ui, sans-serif; }
h1 { margin: 0; font-size: 22px; }
h2 { margin: 28px 0 6px; font-size: 18px; }
h3 { margin: 0 0 4px; font-size: 15px; overflow-wrap: anywhere; }
p { margin: 4px 0; }
code { font: 13px ui-monospace, monospace; }
.soft, .waived { color: var(--soft); }
.mandatory, .hit { color: var(--bad); font-weight: 600; }
.advisory { color: var(--warn); font-weight: 600; }
section { margin: 12px 0; padding: 12px 16px; border: 1px solid var(--line); border-radius: 8px; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; }
td { padding: 6px 12px 6px 0; border-top: 1px solid var(--line); vertical-align: top; overflow-wrap: anywhere; }
td:first-child { width: 7em; white-space: nowrap; }
td:nth-child(2) { width: 200px; }
svg { display: block; fill: var(--soft); font-size: 12px; }
.owner { fill: var(--ink); font-weight: 600; paint-order: stroke; stroke: var(--page); stroke-width: 4px; }
.values, .axis { font: 11px ui-monospace, monospace; }
.values.hit { fill: var(--bad); font-weight: 700; }
.track, .tick { stroke: var(--line); }
.tick { stroke-dasharray: 2 3; }
.bar { fill: #8793a3; rx: 2px; }
.pod-range { fill: #7aa7e0; }
.service-range { fill: #a995dd; }
.node { fill: #3d9a80; }
.vip { fill: #35618f; }
.address-pool { fill: #86c5c9; }
.conflict { stroke: var(--bad); stroke-width: 2.5px; }
.overlap { fill: var(--bad); opacity: 0.25; }
`;
