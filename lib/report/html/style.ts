export const STYLE = `
:root { color-scheme: light dark; --ink: #1c2430; --soft: #586474; --line: #dde2e8; --page: #fff; --link: #1a56b0; --bad: #c4162a; --warn: #8a5a00; --good: #17703c; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e5e9ef; --soft: #9aa6b5; --line: #323b47; --page: #14181e; --link: #8ab8ff; --bad: #ff7a85; --warn: #e3b341; --good: #5fcf8b; }
}
* { box-sizing: border-box; min-width: 0; scroll-margin: 120px; }
[hidden] { display: none !important; }
body { margin: 0 auto; padding: 24px; max-width: 1120px; background: var(--page); color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, h3, h4, p, dl, dd { margin: 0; }
h1 { font-size: 28px; color: var(--tone); }
h2 { font-size: 19px; }
h3, h4 { font-size: 15px; }
ul { margin: 4px 0; padding-left: 20px; }
a { color: var(--link); text-underline-offset: 2px; }
code { font: 13px ui-monospace, monospace; }
time { white-space: nowrap; }
section, #findings > details { margin-top: 24px; }
summary { cursor: pointer; padding: 4px 0; }
summary > * { display: inline; }
:target:not(section) { outline: 2px solid var(--link); outline-offset: 2px; }
.filtered .totals { display: none; }
.soft, dt, th, label, .lane > :first-child { color: var(--soft); font-weight: 400; font-size: 13px; }
.soft code { font-size: 12px; }

.mandatory { --tone: var(--bad); }
.advisory { --tone: var(--warn); }
.passed { --tone: var(--good); }
.waived, .disabled, .plain { --tone: var(--soft); }
header, .badge, .conflict { background: color-mix(in srgb, var(--tone) 9%, var(--page)); }
header { padding: 16px 20px; border: 1px solid var(--tone); border-radius: 8px; }
nav { display: flex; flex-wrap: wrap; gap: 2px 20px; margin-top: 10px; font-size: 14px; }
.badge, .conflict { display: inline-block; padding: 0 7px; border: 1px solid; border-radius: 4px; color: var(--tone); font-size: 12px; font-weight: 600; text-decoration: none; }
.badge.waived, .conflict.waived { border-style: dashed; }

form * { scroll-margin: 0; }
form { position: sticky; top: 0; z-index: 1; padding: 4px 0; background: var(--page); display: grid; grid-template-columns: repeat(4, 1fr); gap: 4px 12px; margin-top: 16px; }
label::first-letter { text-transform: uppercase; }
select, input { display: block; width: 100%; height: 32px; padding: 0 6px; border: 1px solid var(--soft); border-radius: 4px; background: var(--page); color: var(--ink); font: inherit; }
form > p { grid-column: 1 / -1; font-weight: 600; }
button { font: inherit; font-weight: 400; }
#findings h2 { text-transform: capitalize; }

.finding { margin-top: 10px; padding: 12px 16px; border: 1px solid var(--line); border-left: 4px solid var(--tone); border-radius: 6px; }
.more { margin: 4px 0 0 20px; }
.message { margin: 6px 0 10px; }
.line { font-weight: 700; margin-right: 6px; user-select: all; }
dl { display: grid; grid-template-columns: 104px 1fr; gap: 6px 12px; align-items: baseline; font-size: 14px; }
dd { grid-column: 2; }
dd dl { display: block; }
dd dd { margin-top: 6px; }
.rule, #checked > * + *, #sites > details:not(.site) { margin-top: 10px; }
.rule ul { font-size: 13px; }

table { width: 100%; border-collapse: collapse; font-size: 14px; }
th, td { padding: 6px 12px 6px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: baseline; }
th, td .badge { white-space: nowrap; }
td { min-width: 5em; }
tr.advisory td { background: color-mix(in srgb, var(--tone) 9%, var(--page)); font-weight: 600; }
#waivers td:nth-child(3), #waivers td:nth-child(4) { min-width: 11em; }

.site { margin-top: 6px; padding: 2px 16px; border: 1px solid var(--line); border-radius: 6px; }
.holder { padding: 10px 0; border-top: 1px solid var(--line); }
.holder.pool { padding-top: 0; border: 0; }
.holder.pool > :not(.lane), .holder.pool .lane > :first-child { padding-left: 16px; }
h4 { font-size: 14px; }
.lane { display: grid; grid-template-columns: 136px 1fr 38%; gap: 0 12px; padding: 1px 0; }
.lane > :nth-child(2) { display: flex; flex-wrap: wrap; align-items: baseline; gap: 2px 12px; font-size: 13px; }
.lane i { padding: 0 7px; border: 1px dotted; border-radius: 4px; color: var(--soft); }
svg { width: 100%; height: 19px; overflow: visible; background: linear-gradient(var(--line) 0 0) center / 100% 1px no-repeat; }
rect { y: 5px; height: 9px; rx: 1px; fill: currentColor; stroke: currentColor; stroke-width: 0.5px; color: #97a1ae; }
.range { color: #7aa7e0; }
.node { color: #3d9a80; }
.vip { color: #9580d6; }
.inventory rect:not(.shared) { fill: none; stroke-width: 1px; }
.shared { y: 1px; height: 17px; color: var(--tone); stroke-width: 2px; }
.shared.waived { fill: none; stroke-width: 1.5px; stroke-dasharray: 3 2; }

@media screen { .long .finding { content-visibility: auto; contain-intrinsic-size: auto 180px; } }
@media screen and (max-width: 720px) {
  body { padding: 12px; }
  h1 { font-size: 22px; }
  header, .finding, .site { padding-inline: 12px; }
  form { position: static; grid-template-columns: 1fr 1fr; }
  .finding dl, table, tbody, tr, td { display: block; }
  .finding dt { margin-top: 6px; }
  .lane { grid-template-columns: 112px 1fr; gap: 0 8px; }
  svg { grid-column: 1 / -1; }
  thead, svg:empty, td:empty { display: none; }
  tr { padding: 6px 0; border-bottom: 1px solid var(--line); }
  td { padding: 1px 0 1px 76px; border: 0; }
  td::before { content: attr(data-label); float: left; margin-left: -76px; color: var(--soft); }
}
@page { margin: 14mm; }
@media print {
  body { padding: 0; font-size: 13px; print-color-adjust: exact; }
  nav, label, button, .filtered #checked details, .filtered #notes { display: none; }
  form { position: static; }
  summary { list-style: none; }
  ::details-content { content-visibility: visible; }
  .lane { grid-template-columns: 136px 1fr 25%; }
  .finding, .rule, .lane, tr { break-inside: avoid; }
  h2, h4, h4 + p, summary { break-after: avoid; }
}
`;
