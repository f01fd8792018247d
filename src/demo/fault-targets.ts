// The clusters, zones and Machines in which the demo injects its faults.

export const SICK = { cluster: "data-prod-iad", machine: "data-prod-iad-m7" };
export const DEAD_NODE_CLUSTER = "shop-prod-fra";
export const LOST_ZONE = { cluster: "search-prod-iad", zone: "us-east-1b" };
export const SHARED_ZONE = "ap-southeast-1c";
export const APPROVAL_CLUSTER = "payments-prod-fra";
export const DRAIN_CLUSTER = "shop-prod-pdx";
export const SMALL_CLUSTER = "media-prod-sin";
export const CANARY_CLUSTER = "shop-staging-fra";
export const PAST_OUTAGE = { cluster: "shop-prod-pdx", zone: "us-west-2c" };
export const PAST_TRIAL = { cluster: "billing-legacy-iad", zone: "us-east-1a" };
export const PAST_OFFENDER = { cluster: "payments-prod-iad", machine: "payments-prod-iad-m4" };
