format: 1
title: A NodePool refuses an ImageDigestMirrorSet
summary: ValidMachineConfig turns False for the kind that replaced ImageContentSourcePolicy.
category: bug
tickets: [HOSTEDCP-1046, openshift/hypershift#2837]
components: [HyperShift]
about: |
  The kind was missing from those that a pool's config may hold.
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
    versions: { openshift: '4.14.0-0.nightly-2023-07-25' }
    breaks: [a rollout starts]
  after:
    versions: { openshift: '4.14.0' }
