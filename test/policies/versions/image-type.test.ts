import { it } from "vitest";
import type { Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import { cannotCheck, fails, onVersion, passes } from "../builders";

const IMAGE = "config.imageType";
const HOLDERS = [
  ["vmwareAdminCluster", "imageType"],
  ["vmwareNodePool", IMAGE],
] as const;
const pool = (image: unknown, version?: unknown): Scenario => onVersion("vmwareNodePool", version, { [IMAGE]: image });
const cluster = (version: unknown, enableAdvancedCluster?: boolean): Scenario =>
  onVersion("vmwareCluster", version, { enableAdvancedCluster });

testRule(
  "image-type",
  {
    valid: [
      ...HOLDERS.flatMap(([kind, path]) => [
        ...[
          ["ubuntu_containerd", "1.34.900"],
          ["cos", "1.34.900"],
          ["ubuntu_cgv2", "1.28.0"],
          ["cos_cgv2", "1.28.0"],
          ["cos_cgv2", "1.40.0"],
        ].map(([image, version]) =>
          passes(`${image} on a ${version} ${kind}`, onVersion(kind, version, { [path]: image })),
        ),
        cannotCheck(`an unknown image on a ${kind}`, { [kind]: { [path]: unknown } }),
        cannotCheck(`an unknown version on a ${kind}`, onVersion(kind, unknown, { [path]: "cos" })),
      ]),
      passes("ubuntu on 1.12", pool("ubuntu", "1.12.9")),
      passes("windows on 1.32, without an image name", { ...cluster("1.32.1100"), ...pool("windows") }),
      passes("windows under a 1.33 cluster that may not be advanced", {
        ...cluster("1.33.0"),
        ...pool("windows", "1.32.0"),
      }),
      passes("a pool that is held back from its cluster's 1.35", { ...cluster("1.35.0"), ...pool("cos", "1.34.900") }),
      passes("a pool with no version in sight", pool("cos")),
      passes("an admin cluster without an image type", { vmwareAdminCluster: { imageType: undefined } }),
      passes("bare metal", { bareMetalAdminCluster: {}, bareMetalCluster: {}, bareMetalNodePool: {} }),
      cannotCheck("a pool whose cluster's version is unknown", { ...cluster(unknown), ...pool("cos") }),
    ],
    invalid: [
      ...HOLDERS.flatMap(([kind, path]) => [
        ...["debian", "COS_CGV2"].map((image) =>
          fails(
            `${image} on a ${kind}`,
            { [kind]: { [path]: image } },
            path,
            `"${image}" is not one of ubuntu_cgv2, cos_cgv2`,
          ),
        ),
        ...["ubuntu_containerd", "cos"].map((image) =>
          fails(
            `${image} on a 1.35 ${kind}`,
            onVersion(kind, "1.35.0", { [path]: image }),
            path,
            `"${image}" was removed after 1.34, and is not in 1.35.0`,
          ),
        ),
        ...["ubuntu_cgv2", "cos_cgv2"].map((image) =>
          fails(
            `${image} on a 1.16 ${kind}`,
            onVersion(kind, "1.16.10", { [path]: image }),
            path,
            `"${image}" exists from 1.28, and is not in 1.16.10`,
          ),
        ),
      ]),
      ...["windows", "ubuntu"].map((imageType) =>
        fails(
          `${imageType} on an admin cluster`,
          { vmwareAdminCluster: { imageType } },
          "imageType",
          `"${imageType}" is not one of`,
        ),
      ),
      fails("a pool without an image type", pool(undefined), IMAGE, "image type is missing"),
      fails("ubuntu on 1.13", pool("ubuntu", "1.13.0"), IMAGE, '"ubuntu" was removed after 1.12, and is not in 1.13.0'),
      fails(
        "windows on an advanced 1.33 cluster, once",
        { ...cluster("1.33.0", true), ...pool("windows") },
        IMAGE,
        '"windows" was removed after 1.32',
      ),
      fails(
        "windows on an advanced 1.32 cluster",
        { ...cluster("1.32.0", true), ...pool("windows") },
        IMAGE,
        'user cluster "vsphere-apps" is advanced',
      ),
      fails(
        "windows held back under a 1.34 cluster, always advanced",
        { ...cluster("1.34.0"), ...pool("windows", "1.32.0") },
        IMAGE,
        'user cluster "vsphere-apps" is advanced',
      ),
      fails(
        "a pool on its cluster's 1.35",
        { ...cluster("1.35.0"), ...pool("cos") },
        IMAGE,
        'not in 1.35.0, the version of user cluster "vsphere-apps"',
      ),
    ],
  },
  it,
);
