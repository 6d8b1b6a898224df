# Five of the pack's checks, as a team would write them for Conftest.
package main

import rego.v1

private := ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"]

effects := {"NO_SCHEDULE", "PREFER_NO_SCHEDULE", "NO_EXECUTE"}

ranges(after) := after.network_config[0].island_mode_cidr[0] if {
	after.network_config[0].island_mode_cidr
} else := after.network_config[0]

control_plane_size(after) := after.control_plane_node[0].replicas if {
	after.control_plane_node
} else := count(after.control_plane[0].control_plane_node_pool_config[0].node_pool_config[0].node_configs)

is_private(range) if {
	some block in private
	net.cidr_contains(block, range)
}

deny contains message if {
	some cluster in input.resource_changes
	declared := ranges(cluster.change.after)
	some pods in declared.pod_address_cidr_blocks
	some services in declared.service_address_cidr_blocks
	net.cidr_intersects(pods, services)
	message := sprintf("cidr-overlap %s: %s overlaps %s", [cluster.address, services, pods])
}

deny contains message if {
	some cluster in input.resource_changes
	declared := ranges(cluster.change.after)
	some range in array.concat(declared.pod_address_cidr_blocks, declared.service_address_cidr_blocks)
	not is_private(range)
	message := sprintf("cidr-private %s: %s", [cluster.address, range])
}

deny contains message if {
	some cluster in input.resource_changes
	control_plane_size(cluster.change.after) < 3
	message := sprintf("control-plane-ha %s", [cluster.address])
}

deny contains message if {
	some cluster in input.resource_changes
	cluster.change.after.anti_affinity_groups[0].aag_config_disabled
	message := sprintf("anti-affinity %s", [cluster.address])
}

deny contains message if {
	some pool in input.resource_changes
	some block in ["config", "node_pool_config"]
	some taint in pool.change.after[block][0].taints
	not taint.effect in effects
	message := sprintf("taint-effect %s: %s", [pool.address, taint.effect])
}
