import { Sensitive, UNKNOWN } from "../../model/resource";
import { objectAt, type Props } from "../../util/objects";

const under = (block: string, ...keys: string[]): string[] => keys.map((key) => `${block}.${key}`);
const filled = (...paths: string[]): ReadonlySet<string> => new Set(["project", ...paths]);

const ON_VMWARE_CLUSTERS = [
  ...["anti_affinity_groups", "auto_repair_config"],
  ...under("network_config", "dhcp_ip_config", "host_config", "static_ip_config.ip_blocks.ips.hostname"),
  ...under("load_balancer.manual_lb_config", "ingress_http_node_port", "ingress_https_node_port"),
  ...under("load_balancer.manual_lb_config", "control_plane_node_port", "konnectivity_server_node_port"),
];
const BALANCER_POOL = "load_balancer_node_pool_config.node_pool_config";

/**
 * The optional fields that the server fills in, of those that the model reads. A plan marks them unknown when they
 * are merely left out. They go by type and whole path, since the same name is required elsewhere.
 */
export const SERVER_FILLED: Readonly<Record<string, ReadonlySet<string>>> = {
  google_gkeonprem_vmware_admin_cluster: filled(
    ...ON_VMWARE_CLUSTERS,
    ...["annotations", "enable_advanced_cluster", "image_type", "load_balancer.manual_lb_config.addons_node_port"],
    "network_config.ha_control_plane_config.control_plane_ip_block.ips.hostname",
  ),
  google_gkeonprem_vmware_cluster: filled(
    ...ON_VMWARE_CLUSTERS,
    ...["vm_tracking_enabled", "dataplane_v2", "control_plane_node.auto_resize_config", "vcenter"],
    ...under("vcenter", "ca_cert_data", "cluster", "datacenter", "datastore", "folder"),
    ...under("vcenter", "resource_pool", "storage_policy_name"),
    ...under("network_config", "vcenter_network", "control_plane_v2_config.control_plane_ip_block.ips.hostname"),
  ),
  google_gkeonprem_vmware_node_pool: filled("config.labels"),
  google_gkeonprem_bare_metal_admin_cluster: filled(`load_balancer.bgp_lb_config.${BALANCER_POOL}.taints`),
  google_gkeonprem_bare_metal_cluster: filled(
    ...["node_access_config.login_user", "node_config.container_runtime", "node_config.max_pods_per_node"],
    ...under("control_plane.control_plane_node_pool_config.node_pool_config", "labels", "taints"),
    ...under(`load_balancer.metal_lb_config.${BALANCER_POOL}`, "labels", "taints", "operating_system"),
  ),
  google_gkeonprem_bare_metal_node_pool: filled(...under("node_pool_config", "labels", "taints", "operating_system")),
};

/**
 * Puts UNKNOWN, in place, wherever `after_unknown` marks a value that the user wrote. `expressions` is the resource's
 * configuration, in which a `dynamic` block has no entry.
 */
export function markUnknown(
  type: string,
  props: Props,
  unknowns: Props,
  expressions: unknown,
  mayBeUnknown: (expression: unknown) => boolean,
): void {
  const serverFilled = SERVER_FILLED[type];
  const visit = (value: Props, marks: Props, written: unknown, prefix: string): void => {
    for (const key in marks) {
      const [mark, item, expression] = [marks[key], value[key], (written as Props | undefined)?.[key]];
      if (mark === true) {
        // Blocks that are written out become unknown as a whole when a `dynamic` block adds to them.
        if (!serverFilled?.has(prefix + key) || Array.isArray(expression) || mayBeUnknown(expression))
          value[key] = UNKNOWN;
      } else if (typeof mark === "object" && mark !== null && typeof item === "object" && item !== null) {
        visit(item as Props, mark as Props, expression, Array.isArray(marks) ? prefix : `${prefix}${key}.`);
      }
    }
  };
  visit(props, unknowns, expressions, "");
}

/** Wraps, in place, each value that a tree of sensitivity marks points at. */
export function markSensitive(value: unknown, marks: unknown): Props {
  if (marks === true)
    for (const [key, item] of Object.entries(objectAt(value))) objectAt(value)[key] = new Sensitive(item);
  else if (typeof marks === "object" && typeof value === "object" && value !== null) {
    const props = value as Props;
    for (const key in marks) {
      const mark = (marks as Props)[key];
      if (mark === true) props[key] = new Sensitive(props[key]);
      else markSensitive(props[key], mark);
    }
  }
  return value as Props;
}
