import type { IpRange } from "./ip-range";

interface Node<T> {
  readonly range: T;
  height: number;
  /** Holds the highest address in this subtree, which lets a search skip it. */
  reach: bigint;
  left: Node<T> | undefined;
  right: Node<T> | undefined;
}

/** Ranges that can be added and searched for overlap in logarithmic time: an AVL interval tree. */
export class OverlapIndex<T extends IpRange> {
  private root: Node<T> | undefined;

  constructor(ranges: Iterable<T> = []) {
    for (const range of ranges) this.add(range);
  }

  add(range: T): void {
    this.root = insert(this.root, range);
  }

  /** Visits the ranges that overlap the given one in address order, until the visitor returns false. */
  search(range: IpRange, visit: (found: T) => boolean): void {
    search(this.root, range, visit);
  }

  touches(range: IpRange): boolean {
    return !search(this.root, range, () => false);
  }

  overlapping(range: IpRange): T[] {
    const found: T[] = [];
    this.search(range, (other) => found.push(other) > 0);
    return found;
  }
}

function search<T extends IpRange>(node: Node<T> | undefined, range: IpRange, visit: (found: T) => boolean): boolean {
  if (!node || node.reach < range.first) return true;
  if (!search(node.left, range, visit)) return false;
  if (node.range.first > range.last) return true;
  if (node.range.last >= range.first && !visit(node.range)) return false;
  return search(node.right, range, visit);
}

type Side = "left" | "right";

function insert<T extends IpRange>(node: Node<T> | undefined, range: T): Node<T> {
  if (!node) return { range, height: 1, reach: range.last, left: undefined, right: undefined };
  if (range.first < node.range.first) node.left = insert(node.left, range);
  else node.right = insert(node.right, range);
  const lean = heightOf(node.left) - heightOf(node.right);
  if (lean > 1) return rebalance(node, "left", "right");
  return lean < -1 ? rebalance(node, "right", "left") : refresh(node);
}

function rebalance<T extends IpRange>(node: Node<T>, tall: Side, short: Side): Node<T> {
  const child = node[tall];
  if (child && heightOf(child[short]) > heightOf(child[tall])) node[tall] = lift(child, short, tall);
  return lift(node, tall, short);
}

/** Rotates the child on one side into its parent's place. */
function lift<T extends IpRange>(node: Node<T>, side: Side, opposite: Side): Node<T> {
  const child = node[side];
  if (!child) return node;
  node[side] = child[opposite];
  child[opposite] = refresh(node);
  return refresh(child);
}

function refresh<T extends IpRange>(node: Node<T>): Node<T> {
  const { left, right } = node;
  node.height = 1 + Math.max(heightOf(left), heightOf(right));
  node.reach = node.range.last;
  if (left && left.reach > node.reach) node.reach = left.reach;
  if (right && right.reach > node.reach) node.reach = right.reach;
  return node;
}

function heightOf<T>(node: Node<T> | undefined): number {
  return node?.height ?? 0;
}
