/** The values in which the faulty fleet and its corrected twin differ. */
export interface Choices {
  readonly appsServiceRange: string;
  readonly batchPodRange: string;
  readonly batchAntiAffinityOff: boolean;
  readonly gpuTaintEffect: string;
  readonly edgeControlPlane: readonly string[];
  readonly edgeVersion: string;
  readonly edgeWorkers: readonly string[];
}

export const faulty: Choices = {
  appsServiceRange: "192.168.240.0/24", // inside the pod range
  batchPodRange: "172.32.0.0/16", // just past 172.16.0.0/12, and so public
  batchAntiAffinityOff: true,
  gpuTaintEffect: "NoExecute", // Kubernetes' spelling, not the API's
  edgeControlPlane: ["10.30.3.11"], // no high availability
  edgeVersion: "1.35", // not a full version
  edgeWorkers: ["10.30.3.21", "10.30.1.12"], // the second is a node of the admin cluster
};

export const corrected: Choices = {
  appsServiceRange: "10.96.0.0/20",
  batchPodRange: "172.24.0.0/16",
  batchAntiAffinityOff: false,
  gpuTaintEffect: "NO_EXECUTE",
  edgeControlPlane: ["10.30.3.11", "10.30.3.12", "10.30.3.13"],
  edgeVersion: "1.35.600-gke.141",
  edgeWorkers: ["10.30.3.21", "10.30.3.22"],
};

/** Right for a new fleet, but not as an update of the corrected one: a pod range is fixed at creation. */
export const changed: Choices = { ...corrected, batchPodRange: "172.25.0.0/16" };
