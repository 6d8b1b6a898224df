/** A range inside every sample's pod range, and so the planted fault when it is the service range. */
const INSIDE_POD_RANGE = "192.168.240.0/24";

/** Sites alternate between the platforms. */
export const platformOf = (site: number) => (site % 2 ? "metal" : "vsphere");

/** Makes the JSON of a sample's resources into one site's own: its names, its subnets and, if it has it, the fault. */
export function asSite(json: string, site: number, isFaulty: boolean) {
  // Second octets from 100 stay clear of the service ranges, which start with 10.96.
  const subnet = (third: string) => `10.${100 + (site >> 7)}.${(site % 128) * 2 + Number(third) - 1}.`;
  return json
    .replace(/\b(?:vsphere|metal)-(?=admin|apps|workers)/g, `site-${site}-`)
    .replace(/\b10\.[23]0\.([12])\./g, (_, third) => subnet(third))
    .replaceAll(INSIDE_POD_RANGE, "10.96.0.0/20")
    .replace(/10\.96\.0\.0\/20/g, (range) => (isFaulty ? INSIDE_POD_RANGE : range));
}

/** One site has the fault: the last on VMware, where the admin cluster's service range is another. */
export const isFaulty = (site: number, sites: number) => site === sites - 2;
