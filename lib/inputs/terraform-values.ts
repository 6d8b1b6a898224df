import { Sensitive, UNKNOWN } from "../model/resource";
import { objectAt, type Props } from "../text/objects";

/**
 * The optional fields that the server fills in, of those that the model reads. A plan marks them unknown when they
 * are merely left out.
 */
export const SERVER_FILLED: ReadonlySet<string> = new Set([
  ...["project", "annotations", "labels", "taints", "operating_system", "hostname", "image_type"],
  ...["enable_advanced_cluster", "vm_tracking_enabled", "vcenter_network", "login_user", "container_runtime"],
  ...["max_pods_per_node", "node_config", "node_access_config", "control_plane_node", "auto_resize_config"],
  ...["anti_affinity_groups", "auto_repair_config", "dataplane_v2", "dhcp_ip_config", "host_config", "vsphere_config"],
  ...[
    "vcenter",
    "address",
    "ca_cert_data",
    "cluster",
    "datacenter",
    "datastore",
    "folder",
    "resource_pool",
    "storage_policy_name",
  ],
  ...["ingress_http_node_port", "ingress_https_node_port", "control_plane_node_port", "konnectivity_server_node_port"],
  ...["addons_node_port", "security_config", "authorization", "platform_config"],
]);

/** Their keys are the user's, and may be spelt like any field. */
const MAPS = new Set(["labels", "annotations"]);

/**
 * Puts UNKNOWN, in place, wherever `after_unknown` marks a value that the user wrote. `written` is the part of the
 * configuration at the same path; a `dynamic` block has none.
 */
export function markUnknown(
  value: Props,
  marks: Props,
  written: unknown,
  mayBeUnknown: (expression: unknown) => boolean,
  inMap = false,
): void {
  for (const key in marks) {
    const mark = marks[key];
    const expression = (written as Props | undefined)?.[key];
    if (mark === true) {
      if (inMap || !SERVER_FILLED.has(key) || mayBeUnknown(expression)) value[key] = UNKNOWN;
    } else if (typeof mark === "object" && mark !== null && typeof value[key] === "object" && value[key] !== null) {
      markUnknown(value[key] as Props, mark as Props, expression, mayBeUnknown, MAPS.has(key));
    }
  }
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
