export const VERSION = "1.35.600-gke.141";
export const place = { project: "acme-fleet", location: "us-west1" };
export const authorization = { adminUsers: [{ username: "platform@example.com" }] };
