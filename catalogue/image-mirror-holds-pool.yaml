format: 1
title: A NodePool with an image mirror in its config stops
summary: An ImageDigestMirrorSet in spec.config fails with "no kind is registered", and no change reaches the pool.
category: bug
tickets: [OCPBUGS-46354, openshift/hypershift#5280]
components: [HyperShift]
about: |
  The step that copies kubelet and runtime configs for node tuning decoded every document, but knew only the machine-
  config kinds.
cluster: hypershift
files:
  mirror.yaml: |
    apiVersion: config.openshift.io/v1
    kind: ImageDigestMirrorSet
    metadata: { name: mirror }
    spec: { imageDigestMirrors: [{ source: quay.io/example, mirrors: [mirror.example.com/example] }] }
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: The pool gets an image mirror.
    run: |
      oc create configmap extra --from-file=config=mirror.yaml
      oc patch nodepool web --type merge -p '{"spec":{"config":[{"name":"extra"}]}}'
      sleep 30s
  - name: a rollout starts
    expect: oc get machineset -n clusters-demo -o name | wc -l
    equals: '2'
settle: 10s
variants:
  before:
    versions: { openshift: '4.18.0-0.nightly-2024-12-10' }
    breaks: [a rollout starts]
  after:
    versions: { openshift: '4.18' }
