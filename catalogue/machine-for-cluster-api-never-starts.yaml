format: 1
title: A Machine created for Cluster API never gets an instance
summary: Synchronized is False with "Cluster API machine not found", and nothing creates that Machine.
category: bug
tickets: [OCPBUGS-55349, OCPBUGS-54970]
components: [Migration]
about: |
  Under Cluster API authority the sync only copied from the Cluster API Machine, even where there was none yet.
cluster: openshift-tech-preview
settle: 1s
steps:
  - run: |
      sim hold mapi-machine
      oc get machineset.m demo-worker-us-east-2a -o json |
        jq '{apiVersion, kind: "Machine", metadata: {name: "lone"}, spec: .spec.template.spec} | .spec.authoritativeAPI = "ClusterAPI"' | oc create -f -
      sleep 1s
      sim resume mapi-machine
      sleep 10s
  - name: the Machine gets an instance
    expect: sim instances | grep -c lone || true
    equals: "1"
variants:
  before:
    title: A 4.19 nightly of 2025-04-25
    versions: { openshift: "4.19.0-0.nightly-2025-04-25-120000" }
    breaks: [the Machine gets an instance]
  after:
    title: OpenShift 4.19
    versions: { openshift: "4.19" }
